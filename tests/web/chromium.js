// The tests that CI runs. They share one process, and so one browser.
import { after } from 'node:test';
import { closeChromium } from './guest.js';
import './test_console.js';
import './test_game.js';
import './test_return.js';
import './test_world.js';

after(closeChromium);
