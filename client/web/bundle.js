// Usage: node bundle.js FOLDER
// Joins the TypeScript and FOLDER/wasm's loaders into FOLDER/dist.
import { build } from 'esbuild';
import { readFileSync } from 'node:fs';

const [out] = process.argv.slice(2);

const { metafile } = await build({
  entryPoints: { page: 'src/main.tsx' },
  outdir: `${out}/dist`,
  alias: { 'wasm-play': `${out}/wasm/play.mjs`, 'wasm-verifier': `${out}/wasm/verifier.mjs` },
  external: ['crypto'], // libsodium names Node's, and uses the browser's
  target: ['chrome80', 'firefox78', 'safari15'],
  bundle: true,
  minify: true,
  metafile: true,
  logLevel: 'warning',
});

// TypeScript cannot see the table of phrases, so their names are checked here.
const table = readFileSync('../present/phrase_table.h', 'utf8');
for (const source of Object.keys(metafile.inputs).filter((path) => path.startsWith('src/'))) {
  for (const [, name] of readFileSync(source, 'utf8').matchAll(/\bsay\('(\w+)'/g)) {
    if (table.includes(`PHRASE(${name},`)) continue;
    console.error(`client/web/${source}: the table of phrases has no ${name}`);
    process.exitCode = 1;
  }
}
