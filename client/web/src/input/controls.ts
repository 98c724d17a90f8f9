import type { Apply, RoomState, Steering } from '../core/types';
import { type Binding, BINDINGS, type Held } from './bindings';
import { Listeners } from './listeners';
import { type Camera, followPointers, releaseMouse } from './pointer';
import { shakeListener } from './shake';

const DEAD_ZONE = 0.15;
/** The stick on the screen runs when it is pushed this far. */
const RUN_REACH = 0.95;

export interface ControlTarget extends Camera {
  state(): RoomState | null;
  apply: Apply;
  showHelp(): void;
}

/** Whether a key is meant for the element that has the focus, or for an open dialog. */
function belongsToPage({ target, code }: KeyboardEvent): boolean {
  if (document.querySelector('[aria-modal="true"]')) return true;
  if (!(target instanceof HTMLElement)) return false;
  const activates = code === 'Enter' || code === 'Space';
  return target.matches('input, select') || (activates && target.matches('button, summary'));
}

/** Turns the keyboard, a gamepad, the pointer and the stick on the screen into steering and actions. */
export class Controls {
  shakeToThrow = false;
  /** The stick and the jump button on the screen set these. */
  stick = { right: 0, forward: 0 };
  jumped = false;
  private readonly pressed = new Map<string, Binding | undefined>();
  private readonly listeners = new Listeners();

  constructor(
    surface: HTMLElement,
    private readonly target: ControlTarget,
  ) {
    const { listeners } = this;
    followPointers(listeners, surface, target);
    listeners.add(window, 'keydown', (event) => {
      const modified = event.ctrlKey || event.metaKey || event.altKey;
      if (modified || event.defaultPrevented || belongsToPage(event)) return;
      if (this.press(event.code)) event.preventDefault();
    });
    listeners.add(window, 'keyup', (event) => this.release(event.code));
    listeners.add(window, 'blur', () => {
      this.pressed.clear();
      if (target.state()?.hud.winding) target.apply('wind_up:0', 0);
    });
    listeners.add(window, 'devicemotion', shakeListener((strength) => {
      if (this.shakeToThrow && target.state()?.hud.turn?.own) target.apply('throw:0', strength);
    }));
  }

  detach(): void {
    this.listeners.removeAll();
    releaseMouse();
  }

  pollGamepad(): void {
    this.gamepad()?.buttons.forEach(({ pressed }, i) => {
      if (pressed) this.press(`Pad${i}`);
      else this.release(`Pad${i}`);
    });
  }

  steering(): Steering {
    const axes = this.gamepad()?.axes.map((axis) => (Math.abs(axis) > DEAD_ZONE ? axis : 0));
    const [padRight = 0, padBack = 0, lookX = 0, lookY = 0] = axes ?? [];
    const axis = (plus: Held, minus: Held): number => Number(this.holds(plus)) - Number(this.holds(minus));
    const { stick, jumped } = this;
    this.jumped = false;
    return {
      right: axis('right', 'left') || stick.right || padRight,
      forward: axis('forward', 'back') || stick.forward || -padBack,
      up: axis('up', 'down'),
      lookX,
      lookY,
      zoom: axis('zoomIn', 'zoomOut'),
      run: this.holds('run') || Math.hypot(stick.right, stick.forward) > RUN_REACH,
      jump: jumped,
    };
  }

  private gamepad(): Gamepad | undefined {
    if (!('getGamepads' in navigator)) return undefined;
    return [...navigator.getGamepads()].find((pad) => pad?.mapping === 'standard') ?? undefined;
  }

  private holds(what: Held): boolean {
    return [...this.pressed.values()].some(
      (binding) => typeof binding === 'object' && 'held' in binding && binding.held === what,
    );
  }

  /** False when the input means nothing now. */
  private press(input: string): boolean {
    const state = this.target.state();
    if (!state?.inRoom) return false;
    if (this.pressed.has(input)) return this.pressed.get(input) !== undefined;
    const binding = BINDINGS[state.role][input];
    this.pressed.set(input, binding);
    if (binding) this.perform(binding, state);
    return binding !== undefined;
  }

  private perform(binding: Binding, state: RoomState): void {
    const { apply } = this.target;
    if (binding === 'help') this.target.showHelp();
    else if (binding === 'throw') apply('wind_up:0', 1);
    else if (binding === 'sit') {
      const offer = state.hud.prompts.find(({ action }) => action.startsWith('seat:'));
      apply(state.seated ? 'stand:0' : (offer?.action ?? 'seat:-1'));
    } else if ('action' in binding) apply(binding.action);
    else if ('panel' in binding) apply(state.panel ? 'back:0' : (state.opens[binding.panel] ?? ''));
    else this.jumped ||= binding.held === 'jump';
  }

  private release(input: string): void {
    const binding = this.pressed.get(input);
    this.pressed.delete(input);
    if (binding === 'throw') this.target.apply('release:0');
  }
}
