// The organiser's console, the projector, and a dropped model.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { test } from 'node:test';
import { DESKTOP, Guest } from './guest.js';
import { Room, waitFor } from './room.js';

const FLOOR = 'mtllib hall.mtl\nusemtl red\nv -9 0 -9\nv -9 0 9\nv 9 0 9\nv 9 0 -9\nf 1 2 3 4\n';

function scan(room, picture) {
  const options = { encoding: 'utf8', stdio: ['ignore', 'pipe', 'ignore'] };
  return execFileSync('zbarimg', ['--quiet', '--raw', room.write('code.png', picture)], options).trim().split('\n').sort();
}

test('the organiser runs a room from the private link', async (t) => {
  const room = await Room.open(t);
  const organiser = await Guest.open(t, room.consoleLink, { device: DESKTOP });
  const { page } = organiser;
  const key = new URL(room.listening.web).hash;
  const guestsLink = `http://room.test:${room.webPort}/${key}`;

  await t.test('it opens the console, and leaves the address bar', async () => {
    await page.locator('[data-panel=console]').waitFor();
    assert.equal(new URL(page.url()).hash, key);
  });

  await t.test('the set-up is checked as it is typed, and reaches the room', async () => {
    await organiser.goTo('setup');
    await organiser.field('SETUP_TABLES').fill('999');
    await page.locator('[aria-invalid=true]').waitFor();
    assert.ok(await organiser.button('SETUP_SAVE').isDisabled());
    await organiser.field('SETUP_TABLES').fill('2');
    await organiser.field('SETUP_NAME').fill('陈家 <中秋>');
    await organiser.press('SETUP_SAVE');
    await organiser.sees('SETUP_SAVED');
    const { name, tables } = await room.status();
    assert.deepEqual([name, tables.length], ['陈家 <中秋>', 2]);
  });

  await t.test("the printed sheet has each table's code, and no control", async () => {
    await organiser.goTo('qr_sheet');
    await page.locator('.qr').nth(1).waitFor();
    await page.emulateMedia({ media: 'print' });
    assert.equal(await page.getByRole('button').count(), 0);
    const links = scan(room, await page.screenshot({ fullPage: true }));
    await page.emulateMedia({ media: 'screen' });
    assert.deepEqual(links, [`${guestsLink}&table=1`, `${guestsLink}&table=2`]);
  });

  await t.test("a table's link seats a guest there, who has no console", async (t) => {
    const guest = await Guest.open(t, `${room.listening.web}&table=2`);
    await guest.sit('Mei');
    await room.player('Mei', ({ table }) => table === 2);
    assert.equal(await guest.button('PAGE_CONSOLE').count(), 0);
    await guest.drop({ 'hall.obj': FLOOR });
    await guest.sees('DROP_NEEDS_ADMIN');
  });

  await t.test("the projector shows the guests' code", async (t) => {
    const projector = await Guest.open(t, `${room.consoleLink}&view=projector`, { device: DESKTOP });
    assert.deepEqual(scan(room, await projector.page.locator('.qr').screenshot()), [guestsLink]);
    assert.equal(await projector.button('PAGE_CONSOLE').count(), 0);
  });

  await t.test('a dropped model becomes the level, and can be corrected', async () => {
    const hash = async () => (await room.status()).level.hash;
    await organiser.drop({ 'hall.obj': FLOOR, 'hall.mtl': 'newmtl red\nKd 1 0 0\n' });
    await organiser.sees('UPLOAD_DONE');
    assert.equal((await room.status()).level.triangles, 2);
    const fitted = await hash();
    await organiser.press('FIT_BIGGER');
    await waitFor('a bigger level', async () => (await hash()) !== fitted);
    await organiser.press('FIT_UNDO');
    await waitFor('the first level', async () => (await hash()) === fitted);

    await page.waitForFunction((name) => localStorage.getItem('moonroom/levels').includes(name), fitted);
    await organiser.drop({ 'hall.glb': 'not a model' });
    await page.locator('[data-panel=level] .alert').waitFor();
    assert.equal(await hash(), fitted);
  });

  await t.test('closing the room asks first', async () => {
    await organiser.openPanel('console');
    await organiser.press('CLOSE_ROOM');
    await organiser.sees('ARE_YOU_SURE');
    await room.status();
    await organiser.press('CLOSE_ROOM');
    assert.equal((await room.stopped()).event, 'stopped');
  });
});
