// Joining and throwing in Firefox and WebKit. Both need a display: run it under xvfb-run.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { test } from 'node:test';
import puppeteer from 'puppeteer-core';
import { Room, Running, waitFor } from './room.js';

const ELEMENT = 'element-6066-11e4-a52e-4f735466cecf';

/** `browser` has open(address), and has(xpath), click(xpath) and type(xpath, text). */
async function joinAndThrow(t, browser) {
  const room = await Room.open(t);
  const shown = async (xpath) => (await waitFor(xpath, () => browser.has(xpath))) && xpath;
  const press = async (word) => browser.click(await shown(`//button[contains(., '${word}')]`));
  await browser.open(room.listening.web.replace('#', '?lang=en&graphics=low&fps=1#'));
  await browser.type(await shown('//input'), 'Mei');
  await press('Join');
  await shown("//body[@data-view='world'][not(.//progress)]");
  await press('Seat');
  await press('Start');
  await shown("//*[@class='throw own']");
  await press('Throw');
  await shown("//*[@id='announcement'][contains(., 'Mei')]");
  const { throws } = await room.results();
  assert.deepEqual(throws.map(({ player, game }) => [player, game]), [['Mei', 1]]);
}

test('Firefox', async (t) => {
  const firefox = await puppeteer.launch({
    browser: 'firefox',
    executablePath: '/usr/bin/firefox-esr',
    headless: false,
    defaultViewport: { width: 500, height: 600 },
    timeout: 120_000,
  });
  t.after(() => firefox.close());
  const [page] = await firefox.pages();
  await joinAndThrow(t, {
    open: (address) => page.goto(address),
    has: (xpath) => page.$(`xpath/${xpath}`),
    click: (xpath) => page.click(`xpath/${xpath}`),
    type: (xpath, text) => page.type(`xpath/${xpath}`, text),
  });
});

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await new Promise((resolve) => server.close(resolve));
  return port;
}

test('WebKit', async (t) => {
  const port = await freePort();
  const driver = new Running('WebKitWebDriver', ['--host=127.0.0.1', `--port=${port}`]);
  let base = `http://127.0.0.1:${port}`;
  const call = async (method, path, body) => {
    const response = await fetch(base + path, { method, body: JSON.stringify(body) });
    const { value } = await response.json();
    assert.ok(response.ok, value?.message);
    return value;
  };
  t.after(() => call('DELETE', '').finally(() => driver.end('SIGTERM')));
  await waitFor('the driver', () => call('GET', '/status').catch(() => false));
  const { sessionId } = await call('POST', '/session', { capabilities: {} });
  base += `/session/${sessionId}`;
  const find = async (xpath) => (await call('POST', '/elements', { using: 'xpath', value: xpath }))[0]?.[ELEMENT];
  await joinAndThrow(t, {
    open: (url) => call('POST', '/url', { url }),
    has: find,
    click: async (xpath) => call('POST', `/element/${await find(xpath)}/click`, {}),
    type: async (xpath, text) => call('POST', `/element/${await find(xpath)}/value`, { text }),
  });
});
