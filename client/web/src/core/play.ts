// play.wasm: the session, the controller and the renderer. The headers in entry/ document it.
import create from 'wasm-play';
import { Heap, type Pointer, type WasmModule } from './heap';
import { BrowserImports } from './imports';

export interface PlayModule extends WasmModule {
  GL: {
    registerContext(gl: WebGL2RenderingContext, attributes: object): number;
    makeContextCurrent(handle: number): void;
  };
  _text_phrases(language: number): Pointer;
  _text_translate(language: number, english: Pointer): Pointer;
  _text_qr(text: Pointer): Pointer;

  _client_join(options: Pointer, nowMs: number): Pointer;
  _client_open_recording(options: Pointer, bytes: Pointer, size: number): Pointer;
  _client_destroy(client: Pointer): void;
  _client_configure(client: Pointer, preferences: Pointer): void;
  _client_apply(client: Pointer, action: Pointer, value: Pointer): void;
  _client_steer(client: Pointer, ...held: (number | boolean)[]): void;
  _client_look(client: Pointer, dx: number, dy: number): void;
  _client_zoom(client: Pointer, notches: number): void;
  _client_toast(client: Pointer, text: Pointer): void;
  _client_upload(client: Pointer, name: Pointer, bytes: Pointer, size: number): void;
  _client_wake(client: Pointer, nowMs: number): void;
  _client_update(client: Pointer, nowMs: number, elapsedS: number, aspect: number): void;
  _client_render_sounds(client: Pointer): number;
  _client_sounds(client: Pointer): Pointer;
  _client_next_request(client: Pointer): Pointer;
  _client_state(client: Pointer): Pointer;
  _client_panel(client: Pointer): Pointer;
  _client_tags(client: Pointer): Pointer;

  _view_create(): Pointer;
  _view_destroy(view: Pointer): void;
  _view_configure(view: Pointer, quality: number, texturePixelsMax: number): void;
  _view_prepare(view: Pointer, client: Pointer): number;
  _view_next_texture(view: Pointer, client: Pointer): Pointer;
  _view_give_texture(view: Pointer, pixels: Pointer): void;
  _view_draw(view: Pointer, client: Pointer, width: number, height: number): number;
  _view_bowl(client: Pointer): Pointer;
}

export interface Core {
  wasm: PlayModule;
  heap: Heap;
  browser: BrowserImports;
}

export async function loadCore(): Promise<Core> {
  const browser = new BrowserImports();
  const wasm = await create({ browser });
  browser.heap = new Heap(wasm);
  return { wasm, heap: browser.heap, browser };
}

/** Rows of '0' and '1'; none when the text is too long. */
export function encodeQr({ wasm, heap }: Core, text: string): string[] {
  return heap.takeJson<string[] | null>(heap.lendText(text, (copy) => wasm._text_qr(copy))) ?? [];
}
