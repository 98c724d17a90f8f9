import type { Graphics, Preferences } from '../app/preferences';
import type { Client } from '../core/client';
import type { Core } from '../core/play';
import { FlatView } from './flat_view';
import { NameTags, NO_TAGS } from './name_tags';
import { WorldView } from './world_view';

/** What lies behind the controls: the room in 3D where that can be had, or else the flat view. */
export class Scene {
  private readonly world: WorldView;
  private readonly flat: FlatView;
  private readonly tags = new NameTags();
  private graphics: Graphics | null = null;
  private nameTags = true;
  private in3d = false;

  /** `framesASecondMax` is 0 for no limit. */
  constructor(
    core: Core,
    readonly element: HTMLElement,
    framesASecondMax: number,
  ) {
    const pauseMinMs = framesASecondMax > 0 ? 1000 / framesASecondMax : 0;
    this.world = new WorldView(core, pauseMinMs);
    this.flat = new FlatView(pauseMinMs);
    this.world.canvas.className = 'world';
    this.flat.canvas.className = 'flat';
    element.append(this.flat.canvas, this.world.canvas, this.tags.element);
  }

  get aspect(): number {
    return Math.max(innerWidth, 1) / Math.max(innerHeight, 1);
  }

  get canvas(): HTMLCanvasElement {
    return this.in3d ? this.world.canvas : this.flat.canvas;
  }

  configure({ graphics, nameTags }: Preferences): void {
    if (graphics !== this.graphics) this.world.setGraphics(graphics);
    this.graphics = graphics;
    this.nameTags = nameTags;
  }

  /** The flat view also stands in until the level has arrived, since the bowl may be part of it. */
  draw(client: Client, hasLevel: boolean): void {
    const wanted = hasLevel && this.graphics !== 'flat' && this.world.available();
    if (!wanted) {
      this.flat.drawIfDue(client.dice());
      this.show('flat');
    } else if (this.world.drawIfDue(client)) {
      this.tags.show(this.nameTags ? client.tags() : NO_TAGS);
      this.show('world');
    }
  }

  /** WebGL's picture can be read only in the task that drew it. */
  drawAtOnce(client: Client): HTMLCanvasElement {
    if (this.in3d && this.world.available()) this.world.draw(client);
    return this.canvas;
  }

  clear(): void {
    this.show('none');
  }

  private show(view: 'world' | 'flat' | 'none'): void {
    this.in3d = view === 'world';
    if (document.body.dataset.view !== view) document.body.dataset.view = view;
  }
}
