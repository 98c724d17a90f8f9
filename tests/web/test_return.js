// Coming back unasked, and being told plainly why not.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Guest } from './guest.js';
import { Room, waitFor } from './room.js';

/** Holds the level back until `sendLevel()`. After `pocket()`, the sockets so far carry nothing and
 * never close, as on a locked phone. */
function meddleWithSockets() {
  const BULK = 2;
  const sockets = [];
  let held = [];
  window.bulkBytes = 0;
  window.WebSocket = class extends WebSocket {
    constructor(address) {
      super(address);
      sockets.push(this);
      this.addEventListener('message', (event) => {
        if (new Uint8Array(event.data)[0] !== BULK) return;
        window.bulkBytes += event.data.byteLength;
        if (held) event.stopImmediatePropagation();
        held?.push(() => this.onmessage(event));
      });
    }
  };
  window.sendLevel = () => {
    for (const deliver of held.splice(0)) deliver();
    held = null;
  };
  window.pocket = () => {
    for (const socket of sockets) socket.onmessage = socket.onclose = socket.send = socket.close = () => {};
  };
}

test('a guest keeps their seat', async (t) => {
  const room = await Room.open(t, { game: { turn_seconds: 0 } });
  const guest = await Guest.open(t, room.listening.web, { prepare: meddleWithSockets });
  await guest.sit('Mei');
  await guest.press(/Start/);
  const { key } = await room.player('Mei');

  async function throwsAsThemselves(tab) {
    const before = (await room.results()).throws.length;
    await tab.press(tab.throwButton);
    const thrown = await waitFor('the throw', async () => (await room.results()).throws[before]);
    assert.deepEqual([thrown.player, thrown.key, thrown.game], ['Mei', key, 1]);
    assert.equal((await room.status()).players.length, 1);
  }

  await t.test('and throws before the level has arrived', async () => {
    await throwsAsThemselves(guest);
    assert.ok(await guest.page.getByRole('progressbar').isVisible());
    await guest.page.evaluate(() => window.sendLevel());
    await guest.settled();
  });

  await t.test('through a reload, which finds the level kept', async () => {
    await guest.throwButton.waitFor();
    await guest.page.reload();
    await throwsAsThemselves(guest);
    await guest.settled();
    assert.equal(await guest.page.evaluate(() => window.bulkBytes), 0);
    await guest.page.evaluate(() => window.sendLevel());
  });

  await t.test('when the socket has died without a word', async () => {
    const redialled = guest.page.waitForEvent('websocket');
    await guest.page.evaluate(() => {
      window.pocket();
      document.dispatchEvent(new Event('visibilitychange'));
    });
    await redialled;
    await guest.settled();
    await throwsAsThemselves(guest);
  });

  await t.test('when the room is killed and started again', async () => {
    await room.server.end('SIGKILL');
    await guest.sees('RECONNECTING');
    await room.hostAgain();
    await guest.settled();
    await throwsAsThemselves(guest);
  });

  await t.test('when the room is closed and resumed', async () => {
    await room.server.end();
    await guest.sees('FAILURE_CLOSED');
    await room.hostAgain('--resume', room.recording);
    await guest.settled();
    await throwsAsThemselves(guest);
  });

  await t.test('a second tab says so, and takes over only when asked', async () => {
    const second = await guest.anotherTab();
    await second.sees('PAGE_ELSEWHERE');
    await guest.throwButton.waitFor();
    await second.press('PAGE_PLAY_HERE');
    await guest.sees('PAGE_ELSEWHERE');
    await throwsAsThemselves(second);
  });
});

test('each failure has its own message', async (t) => {
  const room = await Room.open(t, {}, { flags: ['--max-players', 1], password: '月饼' });
  const { web } = room.listening;
  const guest = await Guest.open(t, web.replace(/#.*/, `#${'b'.repeat(51)}a`));
  const refused = async (phrase) => {
    await guest.join('Mei');
    await guest.sees(phrase);
  };
  const password = guest.page.getByLabel(guest.words('PASSWORD'));

  await refused('FAILURE_WRONG_KEY');
  await Promise.all([guest.page.waitForEvent('load'), guest.page.evaluate((hash) => (location.hash = hash), new URL(web).hash)]);
  await refused('FAILURE_PASSWORD_NEEDED');
  await password.fill('mooncake');
  await refused('FAILURE_WRONG_PASSWORD');
  await password.fill('月饼');

  const other = room.bots(1);
  await waitFor('the bot', async () => (await room.status()).players.length === 1);
  await refused('FAILURE_FULL');
  await other.end();
  await room.ctl('lock');
  await refused('FAILURE_LOCKED');
  await room.ctl('unlock');

  await guest.join('Mei');
  await room.player('Mei');
  await room.ctl('ban', 'Mei');
  await guest.sees('FAILURE_BANNED');
  await room.server.end();
  await password.fill('月饼');
  await refused('FAILURE_UNREACHABLE');
});
