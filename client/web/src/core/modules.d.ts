// bundle.js points these names at emscripten's loaders.
declare module 'wasm-play' {
  export default function create(settings: object): Promise<import('./play').PlayModule>;
}

declare module 'wasm-verifier' {
  export default function create(): Promise<import('./verifier').VerifierModule>;
}
