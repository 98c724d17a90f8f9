// The real programs, in a folder and a home of their own.
import assert from 'node:assert/strict';
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';

export const BUILD = resolve(process.env.MOONROOM_BUILD ?? fileURLToPath(new URL('../../build', import.meta.url)));
export const PATIENCE_MS = 90_000;

const OUTPUT_BYTES_MAX = 64 << 20;
const TIERS = ['straight', 'three_reds', 'four_alike', 'two_reds', 'one_red'];

/** House rules for a game of a few rounds. */
export const SHORT_GAME = {
  no_champion: 'end',
  turn_seconds: 0,
  prizes: Object.fromEntries(TIERS.map((tier) => [tier, { count: tier === 'one_red' ? 1 : 0 }])),
};

export async function waitFor(what, condition, patienceMs = PATIENCE_MS) {
  for (const deadline = Date.now() + patienceMs; ; await sleep(150)) {
    const result = await condition();
    if (result) return result;
    assert.ok(Date.now() < deadline, `gave up waiting for ${what}`);
  }
}

export const jsonLines = (text) => text.split('\n').slice(0, -1).map((line) => JSON.parse(line));

/** A program that runs beside the test. */
export class Running {
  output = '';
  log = '';

  constructor(path, args, options) {
    this.child = spawn(path, args.map(String), { ...options, stdio: ['ignore', 'pipe', 'pipe'] });
    this.child.stdout.setEncoding('utf8').on('data', (text) => (this.output += text));
    this.child.stderr.setEncoding('utf8').on('data', (text) => (this.log += text));
    this.ended = once(this.child, 'close');
  }

  async end(signal = 'SIGINT') {
    this.child.kill(signal);
    await this.ended;
  }
}

export class Room {
  folder = mkdtempSync(join(tmpdir(), 'moonroom-web-'));
  running = [];

  /** It ends with the test `t`. */
  static async open(t, config = {}, { flags = [], password } = {}) {
    const room = new Room(password);
    t.after(() => room.remove());
    writeFileSync(join(room.folder, 'room.json'), JSON.stringify(config));
    room.flags = ['--config', 'room.json', '--data-dir', 'data', '--json', ...flags];
    await room.host(0);
    return room;
  }

  constructor(password) {
    const env = { ...process.env, MOONROOM_ADMIN_TOKEN: 'token-for-tests', MOONROOM_PASSWORD: password };
    for (const kind of ['CONFIG', 'DATA', 'CACHE']) env[`XDG_${kind}_HOME`] = join(this.folder, kind);
    this.options = { cwd: this.folder, env };
  }

  async host(port, ...flags) {
    const server = this.start('server', 'host', '--bind', '127.0.0.1', '--port', port, ...this.flags, ...flags);
    await waitFor('the room', () => server.output.includes('\n') || server.child.exitCode !== null);
    assert.ok(server.output, server.log);
    this.server = server;
    [this.listening] = jsonLines(server.output);
    assert.ok(this.listening.web, `the room serves no page: ${server.log}`);
  }

  hostAgain(...flags) {
    return this.host(this.listening.port, '--web-port', this.webPort, ...(flags.length ? flags : ['--auto-resume']));
  }

  get webPort() {
    return new URL(this.listening.web).port;
  }

  get consoleLink() {
    return `${this.listening.web}&admin=${this.options.env.MOONROOM_ADMIN_TOKEN}`;
  }

  get recording() {
    return resolve(this.folder, this.listening.recording);
  }

  /** The room's last line. */
  async stopped() {
    await this.server.ended;
    assert.equal(this.server.child.exitCode, 0, this.server.log);
    return jsonLines(this.server.output).pop();
  }

  start(program, ...args) {
    const started = new Running(`${BUILD}/bin/moonroom-${program}`, args, this.options);
    this.running.push(started);
    return started;
  }

  async run(program, ...args) {
    const options = { ...this.options, maxBuffer: OUTPUT_BYTES_MAX };
    return (await promisify(execFile)(`${BUILD}/bin/moonroom-${program}`, args.map(String), options)).stdout;
  }

  ctl(command, ...args) {
    return this.run('ctl', command, this.listening.invite, ...args);
  }

  bots(count) {
    return this.start('ctl', 'bots', this.listening.invite, '--count', count, '--play', '--json');
  }

  async status() {
    return JSON.parse(await this.ctl('status', '--json'));
  }

  async results() {
    return JSON.parse(await this.ctl('results', 'json'));
  }

  /** That player in the status, once `condition` holds of them. */
  player(name, condition = () => true) {
    const find = async () => (await this.status()).players.find((player) => player.name === name && condition(player));
    return waitFor(`${name}: ${condition}`, find);
  }

  write(name, contents) {
    const path = join(this.folder, name);
    mkdirSync(join(path, '..'), { recursive: true });
    writeFileSync(path, contents);
    return path;
  }

  async remove() {
    await Promise.all(this.running.map((program) => program.end('SIGKILL')));
    rmSync(this.folder, { recursive: true });
  }
}
