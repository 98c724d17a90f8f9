export type Pointer = number;

export interface WasmModule {
  HEAPU8: Uint8Array<ArrayBuffer>;
  _malloc(size: number): Pointer;
  _free(block: Pointer): void;
}

const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** Moves text, JSON and bytes in and out of a module's memory. */
export class Heap {
  constructor(private readonly module: WasmModule) {}

  /** Valid until the next call into the module, which may move its memory. */
  view(start: Pointer, size: number): Uint8Array<ArrayBuffer> {
    return this.module.HEAPU8.subarray(start, start + size);
  }

  /** A copy that ends with a NUL. C frees it. */
  giveBytes(bytes: Uint8Array | Uint8ClampedArray): Pointer {
    const copy = this.module._malloc(bytes.length + 1);
    if (!copy) throw new RangeError('out of memory');
    this.module.HEAPU8.set(bytes, copy);
    this.module.HEAPU8[copy + bytes.length] = 0;
    return copy;
  }

  giveText(text: string): Pointer {
    return this.giveBytes(encoder.encode(text));
  }

  lendText<Result>(text: string, use: (copy: Pointer) => Result): Result {
    const copy = this.giveText(text);
    try {
      return use(copy);
    } finally {
      this.module._free(copy);
    }
  }

  readText(start: Pointer): string {
    return decoder.decode(this.view(start, this.module.HEAPU8.indexOf(0, start) - start));
  }

  /** Frees JSON that C has returned. NULL gives null. */
  takeJsonText(start: Pointer): string {
    const text = start ? this.readText(start) : 'null';
    this.module._free(start);
    return text;
  }

  takeJson<Value>(start: Pointer): Value {
    return JSON.parse(this.takeJsonText(start)) as Value;
  }
}
