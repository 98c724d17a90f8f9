// Every screen, in each language and shape. The pictures go to build/screens, to be looked at.
import assert from 'node:assert/strict';
import { mkdirSync, readFileSync } from 'node:fs';
import { after, test } from 'node:test';
import { closeChromium, Guest, PANELS } from './guest.js';
import { BUILD, Room, SHORT_GAME } from './room.js';

const FOLDER = `${BUILD}/screens`;
const SHAPES = {
  upright: { width: 390, height: 760, text: '100%' },
  sideways: { width: 760, height: 360, text: '100%' },
  narrow: { width: 320, height: 568, text: '130%' },
  desktop: { width: 1200, height: 700, text: '100%' },
};
/** The way to each panel from the menu. A row stands for the first row of a table. */
const WAYS = [
  [], ['players'], ['rules'], ['invite'], ['tables'], ['seats'], ['look'], ['cheers'], ['results'],
  ['results', 'overall'], ['results', 'row'], ['fairness'], ['fairness', 'row'], ['keepsakes'],
  ['keepsakes', 'poster'], ['console'], ['console', 'setup'], ['console', 'qr_sheet'],
  ['console', 'people'], ['console', 'people', 'row'], ['console', 'prizes'], ['console', 'level'],
];

/** Runs in the page. */
function findFaults() {
  const faults = document.documentElement.scrollWidth > innerWidth ? ['the page scrolls sideways'] : [];
  for (const part of document.querySelectorAll('.body, .node-table')) {
    if (part.scrollWidth > part.clientWidth + 1) faults.push(`.${part.className} scrolls sideways`);
  }
  for (const control of document.querySelectorAll('button, input, select')) {
    const { left, right, bottom, width } = control.getBoundingClientRect();
    const name = control.ariaLabel || control.labels[0]?.textContent || control.textContent;
    const scrolls = control.closest('.body, .join, details');
    if (!name.trim()) faults.push(`no name: ${control.outerHTML}`);
    if (width > 0 && (left < 0 || right > innerWidth + 1 || (!scrolls && bottom > innerHeight + 1))) {
      faults.push(`off the screen: ${name}`);
    }
  }
  return faults;
}

class Album {
  faults = [];
  panels = new Set();

  constructor(guest) {
    this.guest = guest;
  }

  async add(name) {
    const { page, lang } = this.guest;
    for (const [shape, { text, ...size }] of Object.entries(SHAPES).reverse()) {
      await page.setViewportSize(size);
      await page.evaluate((fontSize) => (document.documentElement.style.fontSize = fontSize), text);
      await page.screenshot({ path: `${FOLDER}/${name}-${lang}-${shape}.png`, animations: 'disabled' });
      this.faults.push(...(await page.evaluate(findFaults)).map((fault) => `${name}, ${shape}: ${fault}`));
    }
  }

  async addPanel() {
    const id = await this.guest.page.getByRole('dialog').getAttribute('data-panel');
    this.panels.add(id);
    await this.add(id);
  }
}

async function addPanels(guest, album) {
  for (const way of WAYS) {
    await guest.openPanel(...way.filter((step) => step !== 'row'));
    if (way.includes('row')) await guest.press(guest.page.locator('.whole-row').first());
    await guest.page.getByText(guest.words('RESULTS_COMING')).waitFor({ state: 'detached' });
    await album.addPanel();
  }
  await guest.openPanel('keepsakes', 'poster');
  await guest.press('SAVE_POSTER');
  await guest.page.locator('.panel img').waitFor();
  await album.add('picture');
  await guest.closePanels();
  await guest.press('CONTROL_CHAT');
  await album.addPanel();
  await guest.openPanel('console');
  await guest.press('CLOSE_ROOM');
  await album.addPanel();
  await guest.openPanel();
  await guest.press('SETTINGS');
  await album.add('settings');
  await guest.closePanels();
  assert.deepEqual([...album.panels].sort(), PANELS.slice(1).sort());
}

mkdirSync(FOLDER, { recursive: true });
after(closeChromium);

for (const [lang, name, other] of [['en', 'Auntie Mei', 'Wen'], ['zh', '陈小月', '阿文']]) {
  test(`every screen in ${lang}`, async (t) => {
    const room = await Room.open(t, { tables: 2, game: SHORT_GAME }, { flags: ['--seed', 1] });
    const guest = await Guest.open(t, `${room.consoleLink}&table=1`, { lang });
    const album = new Album(guest);
    await guest.page.getByRole('dialog').waitFor();
    await guest.closePanels();
    await guest.press('PAGE_PLAY');
    await album.add('join');
    await guest.join(name);
    await guest.control('seat:').waitFor();
    await album.add('standing');
    await guest.press(guest.control('seat:'));
    await guest.openPanel('seats');
    await guest.field('GUEST_NAME').fill(other);
    await guest.press('ADD_GUEST');
    await guest.closePanels();
    await album.add('seated');
    await guest.press(guest.control('game:'));
    await guest.throwButton.waitFor();
    await album.add('turn');
    await guest.playOut();
    await album.add('standings');
    await addPanels(guest, album);

    const projector = await Guest.open(t, `${room.listening.web}&view=projector`, { lang });
    const wall = new Album(projector);
    await projector.page.locator('.qr').waitFor();
    await wall.add('projector');
    await guest.drop({ 'evening.mrec': readFileSync(room.recording) });
    await guest.press(guest.page.locator('.verification summary'));
    await album.add('recording');
    assert.deepEqual([...album.faults, ...wall.faults], []);
  });
}
