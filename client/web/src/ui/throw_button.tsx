import type { VNode } from 'preact';
import { useContext, useEffect, useRef, useState } from 'preact/hooks';
import { say } from '../app/phrases';
import type { Hud, Prompt } from '../core/types';
import { ShellContext } from './nodes';

const MIDDLING = 0.5;
const HOLD_MS = 300;
const SWIPE_PIXELS_MIN = 36;
/** A swipe over this share of the window's height is at full strength. */
const FULL_SWIPE = 0.4;
const SCALLOPS = 16;

const CRUST = Array.from({ length: SCALLOPS + 1 }, (_, i) => {
  const angle = (2 * Math.PI * i) / SCALLOPS;
  return `${i ? 'A10 10 0 0 1' : 'M'}${43 * Math.cos(angle)} ${43 * Math.sin(angle)}`;
}).join('');

/** Null until the finger has gone far enough up to mean it. */
function swipeStrength(from: PointerEvent, to: PointerEvent): number | null {
  const rise = from.y - to.y;
  return rise < SWIPE_PIXELS_MIN ? null : Math.min(rise / (FULL_SWIPE * innerHeight), 1);
}

/** A mooncake. A tap throws at middling strength, holding sets the strength swinging, and a swipe
 * upward throws as hard as it is long. */
export function ThrowButton({ prompt, hud }: { prompt: Prompt; hud: Hud }): VNode {
  const { apply } = useContext(ShellContext);
  const press = useRef<{ down: PointerEvent; timer: number } | null>(null);
  const thrownByGesture = useRef(false);
  const [swiped, setSwiped] = useState<number | null>(null);

  const endPress = (): void => {
    clearTimeout(press.current?.timer);
    press.current = null;
    setSwiped(null);
  };
  const giveUp = (): void => {
    if (press.current) apply('wind_up:0', 0);
    endPress();
  };
  useEffect(() => giveUp, []);

  const onDown = (down: PointerEvent): void => {
    if (down.button !== 0 || press.current) return;
    (down.currentTarget as Element).setPointerCapture(down.pointerId);
    thrownByGesture.current = false;
    press.current = { down, timer: setTimeout(() => apply('wind_up:0', 1), HOLD_MS) };
  };
  const onUp = (up: PointerEvent): void => {
    const down = press.current?.down;
    if (!down) return;
    const strength = swipeStrength(down, up);
    // The events' own times tell a hold from a tap on a page that is slow to hear them.
    if (strength === null && hud.winding && up.timeStamp - down.timeStamp > HOLD_MS) {
      apply('release:0');
    } else {
      apply('wind_up:0', 0);
      apply(prompt.action, strength ?? MIDDLING);
    }
    thrownByGesture.current = true;
    endPress();
  };
  // The keyboard and screen readers click with no pointer.
  const onClick = (click: MouseEvent): void => {
    if (click.detail === 0 || !thrownByGesture.current) apply(prompt.action, MIDDLING);
  };

  const strength = swiped ?? (hud.winding ? hud.strength : 0);
  return (
    <div class={hud.turn?.own ? 'throw own' : 'throw'}>
      <button
        type="button"
        aria-describedby="throw-hint"
        onPointerDown={onDown}
        onPointerMove={(move) => press.current && setSwiped(swipeStrength(press.current.down, move))}
        onPointerUp={onUp}
        onPointerCancel={giveUp}
        onClick={onClick}
        onContextMenu={(event) => event.preventDefault()}
      >
        <svg viewBox="-50 -50 100 100" aria-hidden="true">
          <path d={CRUST} class="crust" />
          <circle r="36" class="face" />
          <circle r="40" class="strength" pathLength={1} stroke-dasharray={`${strength} 1`} />
        </svg>
        <span>{prompt.label}</span>
      </button>
      <small id="throw-hint">{hud.winding ? say('RELEASE') : say('PAGE_GESTURES')}</small>
    </div>
  );
}
