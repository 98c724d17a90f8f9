import type { Client } from '../core/client';
import type { Failure, RoomState, ShellRequest } from '../core/types';
import { Controls } from '../input/controls';
import type { Speaker } from '../view/speaker';
import type { Scene } from '../view/scene';
import type { Preferences } from './preferences';

/** Between frames, and in a hidden tab, the session still runs at up to this interval. */
const IDLE_STEP_MS = 30;
/** The room takes a late answer for a full line, and slows a download. */
const TRANSFER_STEP_MS = 4;
const TIMER_MS = 100;
const STATE_MS = 100;
/** A long panel, such as a banquet's prize list, is read less often, to keep within this share. */
const STATE_SHARE_MAX = 0.05;
const STEP_MAX_S = 0.5;

export interface VisitOwner {
  readonly scene: Scene;
  readonly speaker: Speaker;
  /** False when the visit has been ended, because another tab has the player. */
  mayContinue(): boolean;
  onState(): void;
  onFailure(failure: Failure): void;
  onRequest(request: ShellRequest): void;
  onSettings(): void;
}

/** Runs one client: its input, its updates, its picture and its sound. */
export class Visit {
  state: RoomState | null = null;
  readonly controls: Controls;
  private ended = false;
  private steppedAt = performance.now();
  private stateDueAt = 0;
  private readonly timer = setInterval(() => this.stepIfIdle(), TIMER_MS);

  constructor(
    readonly client: Client,
    private readonly owner: VisitOwner,
  ) {
    this.controls = new Controls(owner.scene.element, {
      state: () => this.state,
      apply: this.apply,
      look: (dx, dy) => client.look(dx, dy),
      zoom: (notches) => client.zoom(notches),
      showHelp: () => owner.onSettings(),
    });
    client.core.browser.onActivity = () => this.stepIfIdle();
    requestAnimationFrame(this.frame);
  }

  end(): void {
    this.ended = true;
    clearInterval(this.timer);
    this.controls.detach();
    this.owner.scene.clear();
    this.client.destroy();
  }

  configure(preferences: Preferences): void {
    this.client.configure(preferences);
    this.controls.shakeToThrow = preferences.shake;
    this.stateDueAt = 0;
  }

  /** The state follows at once, so that a field never shows an older value than was typed. */
  readonly apply = (action: string, value: string | number = ''): void => {
    if (this.ended) return;
    this.client.apply(action, String(value));
    this.stateDueAt = 0;
    this.step();
  };

  private readonly frame = (): void => {
    this.controls.pollGamepad();
    this.step();
    if (this.ended) return;
    const { state } = this;
    if (state?.inRoom && state.panel?.place !== 'wide') this.owner.scene.draw(this.client, state.hasLevel);
    requestAnimationFrame(this.frame);
  };

  private stepIfIdle(): void {
    const intervalMs = this.state?.hud.progress ? TRANSFER_STEP_MS : IDLE_STEP_MS;
    if (performance.now() - this.steppedAt > intervalMs) this.step();
  }

  private step(): void {
    if (this.ended || !this.owner.mayContinue()) return;
    const now = performance.now();
    const elapsedS = Math.min((now - this.steppedAt) / 1000, STEP_MAX_S);
    this.steppedAt = now;
    this.client.steer(this.controls.steering(), elapsedS);
    this.client.update(now, elapsedS, this.owner.scene.aspect);
    if (this.owner.speaker.audible) this.owner.speaker.play(this.client.renderSounds());
    if (now >= this.stateDueAt || this.state?.hud.winding) this.readState();
    for (let request; !this.ended && (request = this.client.nextRequest()); ) {
      this.owner.onRequest(request);
    }
  }

  private readState(): void {
    const began = performance.now();
    const state = this.client.state();
    this.stateDueAt = began + Math.max(STATE_MS, (performance.now() - began) / STATE_SHARE_MAX);
    if ('failure' in state) {
      this.owner.onFailure(state.failure);
    } else if (state !== this.state) {
      this.state = state;
      this.owner.onState();
    }
  }
}
