// A guest in Chromium, who finds controls as people do: by their role and name.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { chromium } from 'playwright-core';
import { PATIENCE_MS } from './room.js';

/** Browsers trust localhost, and a family's room has no such luck. This name leads to loopback. */
const INSECURE_HOST = 'room.test';

export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
export const DESKTOP = { viewport: { width: 960, height: 540 } };

const presentFile = (name) => readFileSync(new URL(`../../client/present/${name}`, import.meta.url), 'utf8');
const PHRASES = presentFile('phrase_table.h');
export const PANELS = ['none', ...[...presentFile('panel_table.h').matchAll(/^PANEL\(\w+, (\w+),/gm)].map(([, id]) => id)];

let browser;

function openChromium() {
  return (browser ??= chromium.launch({
    executablePath: '/usr/bin/chromium',
    args: ['--enable-unsafe-swiftshader', `--host-resolver-rules=MAP ${INSECURE_HOST} 127.0.0.1, MAP * ~NOTFOUND`],
  }));
}

export async function closeChromium() {
  await (await browser)?.close();
}

export class Guest {
  /** A new browser profile. The test `t` closes it, and fails if a page logged an error. */
  static async create(t, { device = PHONE, lang = 'en', prepare } = {}) {
    const context = await (await openChromium()).newContext({ reducedMotion: 'reduce', ...device });
    context.setDefaultTimeout(PATIENCE_MS);
    if (prepare) await context.addInitScript(prepare);
    const guest = new Guest(await context.newPage(), { lang, touch: device.hasTouch, errors: [] });
    t.after(async () => {
      await context.close();
      assert.deepEqual(guest.errors, []);
    });
    return guest;
  }

  /** Drawing in 3D with no graphics processor is costly, so it must be asked for. */
  static async open(t, link, { graphics = 'flat', ...options } = {}) {
    const guest = await Guest.create(t, options);
    await guest.visit(link, { graphics, fps: 4 });
    return guest;
  }

  constructor(page, { lang, touch, errors }) {
    Object.assign(this, { page, lang, touch, errors });
    page.on('pageerror', (error) => this.errors.push(error.stack));
    page.on('console', (message) => {
      if (message.type() === 'error' && !/WebSocket connection/.test(message.text())) this.errors.push(message.text());
    });
    page.on('request', (request) => {
      const { protocol, hostname } = new URL(request.url());
      if (protocol !== 'blob:' && hostname !== INSECURE_HOST) this.errors.push(`fetched ${request.url()}`);
    });
  }

  visit(link, query) {
    const address = new URL(link);
    address.hostname = INSECURE_HOST;
    address.search = new URLSearchParams({ lang: this.lang, ...query }).toString();
    return this.page.goto(address.href);
  }

  async anotherTab() {
    const tab = new Guest(await this.page.context().newPage(), this);
    await tab.page.goto(this.page.url());
    return tab;
  }

  /** A phrase of client/present in this guest's language. */
  words(name) {
    const found = PHRASES.match(new RegExp(`PHRASE\\(${name},\\s*"(.*?)",\\s*"(.*?)"\\)`));
    assert.ok(found, `there is no phrase ${name}`);
    return found[this.lang === 'zh' ? 2 : 1];
  }

  /** By its name, or by the name of its phrase. */
  button(name) {
    const isPhrase = typeof name === 'string' && /^[A-Z_]+$/.test(name);
    return this.page.getByRole('button', isPhrase ? { name: this.words(name), exact: true } : { name });
  }

  /** A control of the open panel or the HUD, by its id in client/present/action_table.h. */
  control(action) {
    return this.page.locator(`[data-action^="${action}"]`).last();
  }

  press(target) {
    const control = typeof target === 'string' || target instanceof RegExp ? this.button(target).last() : target;
    return this.touch ? control.tap() : control.click();
  }

  sees(phrase) {
    return this.page.getByText(this.words(phrase)).first().waitFor();
  }

  /** Until nothing is being connected or fetched. */
  settled() {
    return this.page.locator('.progress').waitFor({ state: 'detached' });
  }

  async join(name) {
    await this.page.getByRole('textbox').first().fill(name);
    await this.press('JOIN');
  }

  async sit(name) {
    await this.join(name);
    await this.press(this.control('seat:'));
    await this.button('PAGE_CHEER').waitFor();
  }

  get throwButton() {
    return this.page.locator('.throw.own button');
  }

  /** Throws on each of their turns, until the standings show. */
  async playOut(throwDice = () => this.press(this.throwButton)) {
    const standings = this.page.locator('.hud .card');
    for (;;) {
      await this.throwButton.or(standings).first().waitFor({ timeout: 10 * PATIENCE_MS });
      if (await standings.isVisible()) return;
      await throwDice(this);
      await this.throwButton.waitFor({ state: 'detached' });
    }
  }

  /** From the menu, through each of these panels in turn. */
  async openPanel(...ids) {
    await this.closePanels();
    await this.press('MENU');
    for (const id of ids) await this.goTo(id);
  }

  /** By its button in the open panel. */
  async goTo(id) {
    await this.press(this.page.locator(['open', 'tab'].map((verb) => `[data-action="${verb}:${PANELS.indexOf(id)}"]`).join()).last());
    await this.page.locator(`[data-panel=${id}]`).waitFor();
  }

  field(phrase) {
    return this.page.getByLabel(this.words(phrase), { exact: true });
  }

  async closePanels() {
    const back = this.page.getByRole('dialog').locator('header button');
    while (await back.isVisible()) await this.press(back);
  }

  /** Puts a finger on the middle of `control`, moves it by `[dx, dy]`, and lifts it after `during`. */
  async drag(control, [dx, dy], during = () => {}) {
    const box = await control.boundingBox();
    const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
    const touches = await this.page.context().newCDPSession(this.page);
    const touch = (type, ...touchPoints) => touches.send('Input.dispatchTouchEvent', { type, touchPoints });
    await touch('touchStart', { x, y });
    if (dx || dy) for (const share of [0.5, 1]) await touch('touchMove', { x: x + share * dx, y: y + share * dy });
    await during();
    await touch('touchEnd');
    await touches.detach();
  }

  /** The name and the bytes of the file that pressing `target` saves. */
  async save(target) {
    const [download] = await Promise.all([this.page.waitForEvent('download'), this.press(target)]);
    return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
  }

  /** Drops files, by their names, on the page. */
  drop(files) {
    const encoded = Object.entries(files).map(([name, bytes]) => [name, Buffer.from(bytes).toString('base64')]);
    return this.page.evaluate((given) => {
      const dataTransfer = new DataTransfer();
      for (const [name, text] of given) {
        dataTransfer.items.add(new File([Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0))], name));
      }
      document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
    }, encoded);
  }

  /** From now on, `announced` gives each result that a screen reader was told. */
  listen() {
    return this.page.evaluate(() => {
      const region = document.querySelector('#announcement');
      window.announced = [];
      const note = () => region.textContent && window.announced.push(region.textContent);
      new MutationObserver(note).observe(region, { childList: true, characterData: true, subtree: true });
    });
  }

  announced() {
    return this.page.evaluate(() => window.announced);
  }
}
