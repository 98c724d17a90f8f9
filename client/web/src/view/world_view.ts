import { handheld } from '../app/device';
import type { Graphics } from '../app/preferences';
import type { Client } from '../core/client';
import type { Pointer } from '../core/heap';
import type { Core } from '../core/play';
import type { TextureRequest } from '../core/types';
import { fitCanvas } from './canvas';
import { QualityGovernor } from './quality';
import { decodeTexture } from './textures';

/** With mipmaps, 89 MB and 358 MB. */
const HANDHELD_TEXTURE_PIXELS = 1 << 24;
const DESKTOP_TEXTURE_PIXELS = 1 << 26;
const PREPARE_MS = 6;
/** With no graphics processor, drawing must leave the processor some time for the game. */
const SOFTWARE_PAUSE_MS = 60;

function isSoftware(gl: WebGL2RenderingContext): boolean {
  const names = gl.getExtension('WEBGL_debug_renderer_info');
  const name = String(gl.getParameter(names?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER));
  return /swiftshader|llvmpipe|softpipe|software|basic render/i.test(name);
}

/** The room in 3D, by the C renderer. It outlives a lost context. */
export class WorldView {
  readonly canvas = document.createElement('canvas');
  private gl: WebGL2RenderingContext | null = null;
  private view: Pointer = 0;
  private tried = false;
  private software = false;
  private graphics: Graphics = 'auto';
  private governor = new QualityGovernor('auto', false, handheld);
  private decoding: object | null = null;
  private unfinished: WebGLSync | null = null;
  private drawnAt = 0;

  constructor(
    private readonly core: Core,
    private readonly pauseMinMs: number,
  ) {
    this.canvas.addEventListener('webglcontextlost', (event) => {
      event.preventDefault(); // which asks for it back
      this.stop();
    });
    this.canvas.addEventListener('webglcontextrestored', () => (this.tried = false));
  }

  setGraphics(graphics: Graphics): void {
    this.graphics = graphics;
    this.governor = new QualityGovernor(graphics, this.software, handheld);
  }

  /** Starts the renderer if need be. False where there is no WebGL2, or none for now. */
  available(): boolean {
    if (!this.tried) this.start();
    return this.view !== 0;
  }

  /** Draws unless the last frame is too recent or unfinished, and says whether it did. */
  drawIfDue(client: Client): boolean {
    const { gl } = this;
    const now = performance.now();
    const pauseMs = Math.max(this.pauseMinMs, this.software ? SOFTWARE_PAUSE_MS : 0);
    this.configure();
    const preparing = this.prepare(client, now + PREPARE_MS);
    if (!gl || now - this.drawnAt < pauseMs || this.stillDrawing(gl)) return false;
    if (!preparing) this.governor.noteFrame(now - this.drawnAt, pauseMs);
    this.drawnAt = now;
    this.draw(client);
    if (this.software) this.unfinished = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
    return true;
  }

  draw(client: Client): void {
    const { canvas } = this;
    fitCanvas(canvas, this.governor.step.pixelsMax);
    if (!this.core.wasm._view_draw(this.view, client.handle, canvas.width, canvas.height)) {
      this.stop();
    }
  }

  private start(): void {
    this.tried = true;
    this.gl = this.canvas.getContext('webgl2', { alpha: false, antialias: false, depth: false });
    if (!this.gl) return;
    const { GL } = this.core.wasm;
    GL.makeContextCurrent(GL.registerContext(this.gl, { majorVersion: 2 }));
    this.software = isSoftware(this.gl);
    this.setGraphics(this.graphics);
    this.view = this.core.wasm._view_create();
  }

  private stop(): void {
    if (this.view) this.core.wasm._view_destroy(this.view);
    this.view = 0;
    this.unfinished = null;
    this.decoding = null;
  }

  private configure(): void {
    const pixels = handheld ? HANDHELD_TEXTURE_PIXELS : DESKTOP_TEXTURE_PIXELS;
    this.core.wasm._view_configure(this.view, this.governor.step.quality, pixels);
  }

  private stillDrawing(gl: WebGL2RenderingContext): boolean {
    if (!this.unfinished) return false;
    if (gl.getSyncParameter(this.unfinished, gl.SYNC_STATUS) === gl.UNSIGNALED) return true;
    gl.deleteSync(this.unfinished);
    this.unfinished = null;
    return false;
  }

  /** Bakes some light and sets a texture decoding. True while either is left to do. */
  private prepare(client: Client, untilMs: number): boolean {
    const { wasm, heap } = this.core;
    let baking;
    do baking = wasm._view_prepare(this.view, client.handle) !== 0;
    while (baking && performance.now() < untilMs);
    if (!this.decoding) {
      const request = heap.takeJson<TextureRequest | null>(
        wasm._view_next_texture(this.view, client.handle),
      );
      if (request) void this.decode(request);
    }
    return baking || this.decoding !== null;
  }

  private async decode({ bytes, size, width, height }: TextureRequest): Promise<void> {
    const { wasm, heap } = this.core;
    const ticket = (this.decoding = {});
    const pixels = await decodeTexture(new Blob([heap.view(bytes, size)]), width, height);
    if (this.decoding !== ticket) return; // the context was lost meanwhile
    this.decoding = null;
    wasm._view_give_texture(this.view, pixels ? heap.giveBytes(pixels) : 0);
  }
}
