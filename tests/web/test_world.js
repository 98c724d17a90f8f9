// The room in 3D: its picture, walking, the cameras, and what happens without WebGL2.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { DESKTOP, Guest, PHONE } from './guest.js';
import { Room, waitFor } from './room.js';

const distance = (a, b) => Math.hypot(a[0] - b[0], a[2] - b[2]);
const small = (device, width, height) => ({ ...device, viewport: { width, height } });
const showing = (guest, view) => guest.page.locator(`body[data-view=${view}]`).waitFor({ state: 'attached' });

/** The next frame that WebGL draws, as 16 by 16 brightnesses. */
function nextFrame(guest) {
  return guest.page.evaluate(async () => {
    const stream = document.querySelector('canvas.world').captureStream();
    const video = Object.assign(document.createElement('video'), { srcObject: stream, muted: true });
    await video.play();
    const pen = new OffscreenCanvas(16, 16).getContext('2d');
    pen.drawImage(video, 0, 0, 16, 16);
    stream.getTracks()[0].stop();
    return [...pen.getImageData(0, 0, 16, 16).data.filter((_, i) => i % 4 === 0)];
  });
}

async function changesThePicture(guest, what, act) {
  const before = await nextFrame(guest);
  await act();
  await waitFor(what, async () => (await nextFrame(guest)).filter((red, i) => Math.abs(red - before[i]) > 16).length > 32);
}

async function walks(room, name, hold) {
  const from = (await room.player(name, ({ pos }) => pos)).pos;
  await hold(() => room.player(name, ({ pos }) => distance(pos, from) > 1));
}

test('a phone draws the room and walks in it', async (t) => {
  const room = await Room.open(t);
  const guest = await Guest.open(t, room.listening.web, { device: small(PHONE, 320, 480), graphics: 'low' });
  await guest.join('Mei');
  await showing(guest, 'world');
  assert.ok(new Set(await nextFrame(guest)).size > 30, 'the picture is blank');

  await t.test('the stick walks', () =>
    walks(room, 'Mei', (until) => guest.drag(guest.page.locator('.stick'), [0, -40], until)));

  await t.test('a drag looks round', () =>
    changesThePicture(guest, 'a turn', () => guest.drag(guest.page.locator('#scene'), [120, 0])));

  await t.test('the button changes the camera', async () => {
    await changesThePicture(guest, 'another camera', () => guest.press('CONTROL_NEXT_CAMERA'));
  });

  await t.test('a click captures the mouse, and a panel frees it', async () => {
    await guest.page.mouse.click(160, 200);
    await guest.page.waitForFunction(() => document.pointerLockElement);
    await guest.page.keyboard.press('r');
    await guest.page.waitForFunction(() => !document.pointerLockElement);
    await guest.closePanels();
  });

  await t.test('a lost context gives the flat view, until it is restored', async () => {
    await guest.page.evaluate(() => {
      window.loser = document.querySelector('canvas.world').getContext('webgl2').getExtension('WEBGL_lose_context');
      window.loser.loseContext();
    });
    await showing(guest, 'flat');
    await guest.page.evaluate(() => window.loser.restoreContext());
    await showing(guest, 'world');
    assert.ok(new Set(await nextFrame(guest)).size > 30, 'the picture is blank');
  });
});

function withoutWebGl() {
  const { getContext } = HTMLCanvasElement.prototype;
  HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
    return kind === '2d' ? getContext.call(this, kind, ...rest) : null;
  };
  const pad = { mapping: 'standard', axes: [0, 0, 0, 0], buttons: [] };
  navigator.getGamepads = () => [(window.pad = pad)];
}

test('a desktop with no WebGL2 plays by keyboard and gamepad', async (t) => {
  const room = await Room.open(t);
  const guest = await Guest.open(t, room.listening.web, { device: DESKTOP, graphics: 'auto', prepare: withoutWebGl });
  const { keyboard } = guest.page;
  await guest.button('JOIN').waitFor();
  await keyboard.press('Tab');
  await keyboard.type('Wen\n');
  await showing(guest, 'flat');

  await walks(room, 'Wen', async (until) => {
    await keyboard.down('w');
    await until();
    await keyboard.up('w');
  });
  await walks(room, 'Wen', async (until) => {
    await guest.page.evaluate(() => (window.pad.axes[0] = 1));
    await until();
    await guest.page.evaluate(() => (window.pad.axes[0] = 0));
  });

  await keyboard.press('e');
  await guest.button(/Start/).waitFor();
  await keyboard.press('g');
  await guest.throwButton.waitFor();
  await keyboard.down('f');
  await guest.sees('RELEASE');
  await keyboard.up('f');
  await waitFor('the throw', async () => (await room.results()).throws.length === 1);

  await keyboard.press('r');
  await guest.page.getByRole('dialog').waitFor();
  await keyboard.press('Escape');
  await guest.page.getByRole('dialog').waitFor({ state: 'detached' });
});
