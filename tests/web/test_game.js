// Whole games on a phone, beside a native client, and then their recording.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { Guest } from './guest.js';
import { Room, SHORT_GAME, waitFor } from './room.js';

const NAME = '<img src=x>&阿明';

function preparePhone() {
  localStorage.setItem('moonroom/preferences', '{"shake":true}');
  window.noted = { vibrations: 0, sounds: 0 };
  navigator.vibrate = () => ++window.noted.vibrations;
  const { start } = AudioBufferSourceNode.prototype;
  AudioBufferSourceNode.prototype.start = function () {
    window.noted.sounds += this.buffer.getChannelData(0).some((sample) => sample !== 0);
    start.call(this);
  };
}

/** Plain HTTP has no motion sensors, so the events are made here. */
function shake() {
  const move = (x) => dispatchEvent(Object.assign(new Event('devicemotion'), { acceleration: { x } }));
  for (let i = 0; i < 8; i++) move(i % 2 ? 25 : -25);
  setTimeout(move, 400, 0);
}

const GESTURES = [
  (guest) => guest.press(guest.lang === 'en' ? /Throw/ : guest.throwButton),
  (guest) => guest.drag(guest.throwButton, [0, -120]),
  (guest) => guest.drag(guest.throwButton, [0, 0], () => guest.sees('RELEASE')),
  (guest) => guest.page.evaluate(shake),
];

async function checkRecording(t, viewer, file, digest) {
  await t.test('its recording verifies in the page, to the digest that the room printed', async () => {
    await viewer.button('JOIN').waitFor();
    await viewer.drop({ 'evening.mrec': file });
    await viewer.press(viewer.page.getByText(viewer.words('PROOF_AGREES')));
    assert.equal(await viewer.page.locator('.verification code').innerText(), digest);
    await viewer.page.getByRole('textbox').fill(digest.toUpperCase());
    await viewer.sees('PROOF_SAME');
    await viewer.page.getByRole('textbox').fill([...digest].reverse().join(''));
    await viewer.sees('PROOF_OTHER');
  });

  await t.test('it plays and seeks', async () => {
    await viewer.press(viewer.page.locator('.verification summary'));
    await viewer.press('CONTROL_NEXT_THROW');
    await viewer.page.locator('.result').waitFor();
    const slider = viewer.page.getByRole('slider');
    await viewer.press('CONTROL_PAUSE');
    await slider.press('Home');
    await waitFor('the start', async () => (await slider.getAttribute('aria-valuetext')).startsWith('0:00'));
  });

  await t.test('a changed, a cut and a foreign file are each named for what they are', async () => {
    const changed = Buffer.from(file);
    changed[changed.length - 2000] ^= 1;
    await viewer.drop({ 'changed.mrec': changed });
    await viewer.sees('PROOF_DIFFERS');
    await viewer.drop({ 'cut.mrec': file.subarray(0, -2000) });
    await viewer.sees('PROOF_PARTLY');
    await viewer.page.reload();
    await viewer.button('JOIN').waitFor();
    await viewer.drop({ 'notes.mrec': 'not a recording, though long enough to have a header' });
    await viewer.sees('FAILURE_RECORDING');
  });
}

test('two phones and a native client play a whole game', async (t) => {
  const room = await Room.open(t, { game: SHORT_GAME });
  const english = await Guest.open(t, room.listening.web, { prepare: preparePhone });
  const chinese = await Guest.open(t, room.listening.web, { lang: 'zh', prepare: preparePhone });
  assert.equal(await english.page.evaluate(() => isSecureContext), false);

  await english.page.getByRole('textbox', { name: /name/i }).fill(NAME);
  await english.press(/Join/);
  await english.press(/Seat/);
  await chinese.sit('小月');
  await english.listen();
  await english.press(/Start/);
  await english.throwButton.waitFor();
  // Or the bot would start the next game at once.
  await room.ctl('settings', '--host-runs-games', 'yes');
  const native = room.bots(1);
  await waitFor('a third seat', async () => (await room.status()).game.seats.length === 3);

  let gestures = 0;
  const throwAnyHow = (guest) => GESTURES[gestures++ % GESTURES.length](guest);
  await Promise.all([english, chinese].map((guest) => guest.playOut(throwAnyHow)));
  await native.end();
  const { throws, games: [game] } = await room.results();
  assert.equal(game.phase, 'over');
  assert.ok(gestures >= GESTURES.length);

  await t.test('every device threw, and the other two witnessed', () => {
    assert.equal(new Set(throws.map(({ player }) => player)).size, 3);
    assert.ok(throws.some(({ witnesses }) => witnesses === 2));
  });

  await t.test("both screens show the game's code", async () => {
    for (const { page } of [english, chinese]) await page.getByText(game.code).first().waitFor();
  });

  await t.test('each result was announced, with its name as text', async () => {
    const announced = await english.announced();
    throws.forEach(({ player }, i) => assert.ok(announced[i].includes(player), `${announced[i]} is not of ${player}`));
    assert.equal(await chinese.page.locator('img').count(), 0);
    await chinese.page.locator('.card').getByText(NAME).first().waitFor();
  });

  await t.test('a turn vibrates, and the dice sound', async () => {
    const { vibrations, sounds } = await english.page.evaluate(() => window.noted);
    assert.ok(vibrations >= 1 && sounds >= throws.length, `${vibrations} vibrations, ${sounds} sounds`);
  });

  await t.test('chat reaches the other phone as text', async () => {
    await chinese.press('CONTROL_CHAT');
    await chinese.page.getByRole('textbox').fill('<b>中秋快乐</b>');
    await chinese.page.getByRole('textbox').press('Enter');
    await english.page.getByRole('log').getByText('<b>中秋快乐</b>').waitFor();
    await chinese.closePanels();
  });

  await t.test('a throw is simulated again on the phone', async () => {
    await english.openPanel('fairness');
    await english.press(english.page.getByRole('row').filter({ has: english.page.getByRole('img') }).first());
    await english.press('REROLL');
    await english.sees('REROLL_SAME');
    await english.closePanels();
  });

  await t.test('a poster and a clip are saved', async () => {
    await english.openPanel('keepsakes');
    const clip = await english.save(english.control('save_clip'));
    assert.match(clip.name, /\.(mp4|webm)$/);
    assert.ok(clip.bytes.length > 5000);
    await english.openPanel('keepsakes', 'poster');
    const poster = await english.save(english.control('save_poster'));
    assert.deepEqual([poster.bytes.toString('latin1', 1, 4), poster.bytes.readUInt32BE(16)], ['PNG', 1080]);
  });

  await room.server.end();
  await chinese.sees('FAILURE_CLOSED');
  assert.ok(await chinese.page.getByText(game.code).first().isVisible());
  const file = readFileSync(room.recording);
  const { digest } = await room.stopped();
  await Promise.all([english, chinese].map(({ page }) => page.close()));
  await room.hostAgain();
  await checkRecording(t, await Guest.open(t, room.listening.web), file, digest);
});
