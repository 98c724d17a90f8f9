// The WebAssembly stops for good when a level takes more memory than the browser gives.
import { ofThisTab } from '../core/records';
import { handheld } from './device';

const RECORD = 'crashed';

export function watchForCrashes(onCrash: () => void): void {
  addEventListener('error', ({ error }) => {
    // A call to exit is thrown as emscripten's ExitStatus.
    if (!(error instanceof WebAssembly.RuntimeError) && (error as Error | null)?.name !== 'ExitStatus') return;
    ofThisTab.write(RECORD, 'yes');
    onCrash();
  });
}

/** A tab that has crashed takes no level, so that its guest can play on in the flat view. */
export function levelBytesMax(): number {
  return ofThisTab.read(RECORD) ? 1 : (handheld ? 48 : 128) << 20;
}
