// A company's dinner, from the console to the exported list: 300 bots and a phone at 30 tables.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { closeChromium, DESKTOP, Guest } from './guest.js';
import { jsonLines, PATIENCE_MS, Room, waitFor } from './room.js';

const BOTS = 300;
const TABLES = 30;
const GUEST = { name: '王小月', table: 7 };
const LONG_MS = 10 * PATIENCE_MS;
const PRIZES_OF_A_TABLE = [1, 1, 1, 1, 2, 4];

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const byTickAndTable = (a, b) => a.tick - b.tick || a.table - b.table;
const essentials = (throws) =>
  throws.map(({ tick, table, player, faces, prizes }) => ({ tick, table, player, faces, prizes })).sort(byTickAndTable);

async function setUp(organiser) {
  const { page } = organiser;
  await organiser.goTo('setup');
  await organiser.field('SETUP_NAME').fill('中秋晚宴');
  await organiser.field('SETUP_TABLES').fill(String(TABLES));
  await organiser.field('SETUP_HOST_RUNS').check();
  await organiser.field('SETUP_TIME_LIMIT').fill('1');
  await organiser.field('SETUP_FINAL').selectOption({ index: 1 });
  await organiser.field('SETUP_FINAL_ROUNDS').fill('1');
  await organiser.field('RULE_END_ANYWAY').check();
  const prizes = page.locator('.node-card', { hasText: organiser.words('SETUP_PRIZES') }).locator('.node-row');
  for (const [tier, count] of PRIZES_OF_A_TABLE.entries()) await prizes.nth(tier).getByRole('textbox').last().fill(String(count));
  await prizes.first().getByRole('textbox').first().fill('大月饼');
  await organiser.press('SETUP_SAVE');
  await organiser.sees('SETUP_SAVED');
  await organiser.goTo('console');
}

/** The rows of the open panel's tables, as the text of their cells. */
const rowsOn = ({ page }) =>
  page.locator('.sheet tbody tr').evaluateAll((rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent)));

after(closeChromium);

test('a banquet', async (t) => {
  const room = await Room.open(t, {}, { flags: ['--max-players', BOTS + 10] });
  const organiser = await Guest.open(t, room.consoleLink, { device: DESKTOP, lang: 'zh' });
  await setUp(organiser);
  const stream = room.start('ctl', 'watch', room.listening.invite);
  const events = (name) => jsonLines(stream.output).filter(({ event }) => event === name);

  const guest = await Guest.open(t, `${room.listening.web}&table=${GUEST.table}`, { lang: 'zh' });
  await guest.sit(GUEST.name);
  await guest.listen();
  const bots = room.bots(BOTS);
  await waitFor('everyone to sit', async () => sum((await room.status()).tables.map(({ players }) => players)) === BOTS + 1, LONG_MS);

  await organiser.press('START_ALL');
  await guest.playOut();
  const guestsCode = await guest.page.locator('.hud .card code').innerText();
  const announced = await guest.announced();
  await waitFor('every table', () => events('game_ended').length === TABLES, LONG_MS);

  await organiser.press('CALL_FINAL');
  await organiser.press(organiser.control('confirm'));
  await waitFor('the final', async () => {
    if (await guest.throwButton.isVisible()) await guest.press(guest.throwButton);
    return events('game_ended').length > TABLES;
  }, LONG_MS);
  const live = await room.results();
  const livePrizes = await room.ctl('results', 'prizes', '--lang', 'zh');
  const games = live.games.filter(({ final }) => !final);
  const awards = live.games.flatMap(({ standings }) => standings.flatMap(({ prizes }) => Object.values(prizes)));

  await organiser.goTo('prizes');
  await organiser.page.getByRole('dialog').getByText(live.final.code).waitFor();
  const rows = await rowsOn(organiser);
  const list = await organiser.save('SAVE_PRIZES');
  await organiser.page.getByRole('checkbox').first().check();
  const ticked = await organiser.save('SAVE_PRIZES');
  await guest.openPanel('results');
  await guest.page.getByRole('dialog').getByText(live.final.code).waitFor();
  const guestsRows = await rowsOn(guest);

  await bots.end();
  await organiser.goTo('console');
  await organiser.press('CLOSE_ROOM');
  await organiser.press(organiser.control('confirm'));
  const { digest } = await room.stopped();
  await stream.ended;
  t.diagnostic(`${live.throws.length} throws; ${live.final.standings.length} in the final; ${sum(awards)} prizes`);

  await t.test('every table played, and its champion was in the final', () => {
    assert.equal(jsonLines(bots.output).pop().connected, BOTS);
    assert.deepEqual(games.map(({ table }) => table).sort((a, b) => a - b), Array.from({ length: TABLES }, (_, i) => i + 1));
    const champions = games.flatMap(({ standings }) => standings.filter(({ champion }) => champion));
    assert.deepEqual(live.final.standings.map(({ key }) => key).sort(), champions.map(({ key }) => key).sort());
    for (const { standings, prizes_left } of games) {
      const won = standings.flatMap(({ prizes }) => Object.values(prizes));
      assert.equal(sum([...won, ...Object.values(prizes_left)]), sum(PRIZES_OF_A_TABLE));
    }
  });

  await t.test('the event stream agrees with the live results', () => {
    assert.deepEqual(essentials(events('throw')), essentials(live.throws));
    assert.deepEqual(events('game_ended').map(({ code }) => code).sort(), live.games.map(({ code }) => code).sort());
  });

  await t.test('the recording verifies, and agrees', async () => {
    const replayed = JSON.parse(await room.run('server', 'replay', room.recording, '--expect', digest, '--results', 'json'));
    assert.deepEqual(replayed, { ...live, verified: true, complete: true });
  });

  await t.test("the guest's screen agrees", () => {
    assert.equal(guestsCode, games.find(({ table }) => table === GUEST.table).code);
    const throws = live.throws.filter(({ table }) => table === GUEST.table);
    assert.ok(throws.some(({ player }) => player === GUEST.name));
    assert.equal(announced.length, throws.length, announced.join('\n'));
    throws.forEach(({ player, faces }, i) => {
      assert.ok(announced[i].includes(player), announced[i]);
      const spoken = announced[i].replace(player, '').match(/[1-6](\D{1,2}[1-6]){5}/)?.[0].match(/\d/g) ?? [];
      assert.deepEqual(spoken.map(Number).sort(), [...faces].sort(), announced[i]);
    });
    assert.deepEqual(guestsRows.map((row) => row[2]).sort(), live.games.map(({ code }) => code).sort());
  });

  await t.test("the console's list, on the screen and exported, agrees", () => {
    const text = list.bytes.toString();
    assert.equal(text, livePrizes);
    assert.ok(text.startsWith('\uFEFF桌号,姓名') && text.includes('大月饼'));
    const exported = text.trim().split('\r\n').slice(1).map((line) => line.replaceAll('"', '').split(','));
    assert.equal(sum(exported.map((row) => Number(row[4]))), sum(awards) + 1); // and the final's title
    const shown = rows.filter((row) => row.length === 4).map(([name, prize]) => [name, prize.match(/\d+$/)[0]]);
    assert.deepEqual(shown, exported.map((row) => [row[1], row[4]]));
    assert.equal(ticked.bytes.toString().match(/,是\r\n/g).length, 1);
  });
});
