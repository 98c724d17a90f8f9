// Looking round: a drag, a pinch, the wheel, and a captured mouse.
import type { Listeners } from './listeners';

const TOUCH_COUNTS_A_PIXEL = 2.6;
const PINCH_PIXELS_A_NOTCH = 40;
const CLICK_PIXELS_MAX = 4;

export interface Camera {
  look(dx: number, dy: number): void;
  zoom(notches: number): void;
}

export function releaseMouse(): void {
  if (document.pointerLockElement) document.exitPointerLock();
}

export function followPointers(listeners: Listeners, surface: HTMLElement, camera: Camera): void {
  const pressed = new Map<number, PointerEvent>();
  let dragged = 0;

  listeners.add(surface, 'pointerdown', (event) => {
    if (document.pointerLockElement) return;
    surface.setPointerCapture(event.pointerId);
    pressed.set(event.pointerId, event);
    dragged = 0;
  });
  listeners.add(surface, 'pointermove', (event) => {
    if (document.pointerLockElement) camera.look(event.movementX, event.movementY);
    const last = pressed.get(event.pointerId);
    if (!last) return;
    pressed.set(event.pointerId, event);
    const other = [...pressed.values()].find((finger) => finger !== event);
    if (other) {
      const gap = ({ x, y }: PointerEvent): number => Math.hypot(x - other.x, y - other.y);
      camera.zoom((gap(event) - gap(last)) / PINCH_PIXELS_A_NOTCH);
      return;
    }
    const [dx, dy] = [event.x - last.x, event.y - last.y];
    dragged += Math.hypot(dx, dy);
    camera.look(dx * TOUCH_COUNTS_A_PIXEL, dy * TOUCH_COUNTS_A_PIXEL);
  });
  listeners.add(surface, 'pointerup', (event) => {
    const clicked = pressed.delete(event.pointerId) && dragged < CLICK_PIXELS_MAX;
    if (clicked && event.pointerType === 'mouse' && document.body.dataset.view === 'world') {
      Promise.resolve(surface.requestPointerLock()).catch(() => {});
    }
  });
  listeners.add(surface, 'pointercancel', (event) => pressed.delete(event.pointerId));
  listeners.add(surface, 'wheel', (event) => {
    if (!event.ctrlKey) camera.zoom(-Math.max(-1, Math.min(event.deltaY / 50, 1)));
  });
}
