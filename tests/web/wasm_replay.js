// The simulation gives the same bits as WebAssembly. Usage: node wasm_replay.js BUILD PAGE_BUILD
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { fileURLToPath, pathToFileURL } from 'node:url';

const [build, page] = process.argv.slice(2);
const pinned = fileURLToPath(new URL('../fixtures/revision-1.mrec', import.meta.url));
const { default: create } = await import(pathToFileURL(`${page}/wasm/verifier.mjs`));
const core = await create({
  wasmBinary: readFileSync(`${page}/wasm/verifier.wasm`),
  getRandomValue: () => randomInt(2 ** 32),
});

function verify(bytes) {
  const copy = core._malloc(bytes.length + 1);
  core.HEAPU8.set(bytes, copy);
  const check = core._verification_start(copy, bytes.length);
  while (core._verification_run(check, 100) < 1);
  const text = core._verification_finish(check);
  return JSON.parse(Buffer.from(core.HEAPU8.subarray(text, core.HEAPU8.indexOf(0, text))));
}

test('the pinned recording replays to its native hash', () => {
  const native = JSON.parse(
    execFileSync(`${build}/bin/moonroom-server`, ['replay', pinned, '--json']),
  );
  const { ticks, hash, verified } = verify(readFileSync(pinned));
  assert.match(hash, /^[0-9a-f]{16}$/);
  assert.deepEqual([ticks, hash, verified], [native.ticks, native.hash, true]);
});

test('a changed byte does not verify', () => {
  const bytes = readFileSync(pinned);
  bytes[bytes.length >> 1] ^= 1;
  assert.equal(verify(bytes).verified, false);
});

test('another kind of file is refused', () => {
  assert.match(verify(Buffer.from('just some words, long enough for a header')).error, /recording/);
});
