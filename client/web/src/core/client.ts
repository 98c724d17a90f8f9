import type { Pointer } from './heap';
import type { Core } from './play';
import type { ClientOptions, ClientState, Die, Panel, ShellRequest, Steering, Tags } from './types';

class LastJson<Value> {
  value!: Value;
  private text = '';

  parse(text: string): Value {
    if (text !== this.text) this.value = JSON.parse(text) as Value;
    this.text = text;
    return this.value;
  }
}

/** The C side of one stay in a room or a recording. */
export class Client {
  private readonly lastState = new LastJson<ClientState>();
  private readonly lastPanel = new LastJson<Panel | null>();

  private constructor(
    readonly core: Core,
    readonly handle: Pointer,
  ) {}

  static join(core: Core, options: ClientOptions): Client {
    const join = (text: Pointer): Pointer => core.wasm._client_join(text, performance.now());
    return new Client(core, core.heap.lendText(JSON.stringify(options), join));
  }

  static openRecording(core: Core, options: ClientOptions, file: Uint8Array): Client {
    const open = (text: Pointer): Pointer =>
      core.wasm._client_open_recording(text, core.heap.giveBytes(file), file.length);
    return new Client(core, core.heap.lendText(JSON.stringify(options), open));
  }

  destroy(): void {
    this.core.wasm._client_destroy(this.handle);
  }

  configure(preferences: object): void {
    const { wasm, heap } = this.core;
    heap.lendText(JSON.stringify(preferences), (text) => wasm._client_configure(this.handle, text));
  }

  apply(action: string, value: string): void {
    const { wasm, heap } = this.core;
    heap.lendText(action, (id) =>
      heap.lendText(value, (text) => wasm._client_apply(this.handle, id, text)),
    );
  }

  steer(held: Steering, elapsedS: number): void {
    const { right, forward, up, lookX, lookY, zoom, run, jump } = held;
    const values = [right, forward, up, lookX, lookY, zoom, run, jump];
    this.core.wasm._client_steer(this.handle, ...values, elapsedS);
  }

  look(dx: number, dy: number): void {
    this.core.wasm._client_look(this.handle, dx, dy);
  }

  zoom(notches: number): void {
    this.core.wasm._client_zoom(this.handle, notches);
  }

  toast(text: string): void {
    this.core.heap.lendText(text, (copy) => this.core.wasm._client_toast(this.handle, copy));
  }

  upload(name: string, file: Uint8Array): void {
    const { wasm, heap } = this.core;
    heap.lendText(name, (text) =>
      wasm._client_upload(this.handle, text, heap.giveBytes(file), file.length),
    );
  }

  wake(): void {
    this.core.wasm._client_wake(this.handle, performance.now());
  }

  update(nowMs: number, elapsedS: number, aspect: number): void {
    this.core.wasm._client_update(this.handle, nowMs, elapsedS, aspect);
  }

  /** Left and right samples in turn, valid until the next call into C. */
  renderSounds(): Float32Array {
    const { wasm } = this.core;
    const frames = wasm._client_render_sounds(this.handle);
    return new Float32Array(wasm.HEAPU8.buffer, wasm._client_sounds(this.handle), 2 * frames);
  }

  nextRequest(): ShellRequest | null {
    return this.core.heap.takeJson(this.core.wasm._client_next_request(this.handle));
  }

  /** The same object for as long as nothing changes, and so is its panel. */
  state(): ClientState {
    const { wasm, heap } = this.core;
    const state = this.lastState.parse(heap.takeJsonText(wasm._client_state(this.handle)));
    if ('failure' in state) return state;
    const panel = this.lastPanel.parse(heap.takeJsonText(wasm._client_panel(this.handle)));
    if (state.panel !== panel) this.lastState.value = { ...state, panel };
    return this.lastState.value;
  }

  tags(): Tags {
    return this.core.heap.takeJson(this.core.wasm._client_tags(this.handle));
  }

  dice(): Die[] | null {
    return this.core.heap.takeJson(this.core.wasm._view_bowl(this.handle));
  }
}
