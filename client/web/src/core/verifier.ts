// verifier.wasm, which is fetched only when a recording is opened.
import create from 'wasm-verifier';
import { Heap, type Pointer, type WasmModule } from './heap';

export interface VerifierModule extends WasmModule {
  _verification_start(bytes: Pointer, size: number): Pointer;
  _verification_run(check: Pointer, ticks: number): number;
  _verification_finish(check: Pointer): Pointer;
}

export interface Remark {
  kind: string;
  text: string;
}

/** The part of `replay --json` that the page shows. */
export interface Verdict {
  verified?: boolean;
  complete?: boolean;
  digest?: string;
  mismatch?: string;
  other_revision?: string;
  error?: string;
  unproved?: Remark[];
  cautions?: Remark[];
}

const SLICE_MS = 25;
const TICKS_A_CALL = 20;

/** Simulates a recording again, between frames. It gives up once `onProgress` returns false. */
export async function verify(
  file: Uint8Array,
  onProgress: (share: number) => boolean,
): Promise<Verdict> {
  const wasm = await create();
  const heap = new Heap(wasm);
  const check = wasm._verification_start(heap.giveBytes(file), file.length);
  for (let share = 0; share < 1; ) {
    if (!onProgress(share)) return {};
    await new Promise((resolve) => setTimeout(resolve));
    const until = performance.now() + SLICE_MS;
    while (share < 1 && performance.now() < until) {
      share = wasm._verification_run(check, TICKS_A_CALL);
    }
  }
  return heap.takeJson(wasm._verification_finish(check));
}
