import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Controls } from '../input/controls';

const CENTRED = { right: 0, forward: 0 };

/** Walks by touch. The keyboard has its own keys, so it is hidden from screen readers. */
export function Stick({ controls }: { controls: Controls }): VNode {
  const [knob, setKnob] = useState(CENTRED);
  const push = (stick: typeof CENTRED): void => setKnob((controls.stick = stick));
  const centre = (): void => push(CENTRED);
  useEffect(() => centre, [controls]);

  const follow = (event: PointerEvent): void => {
    const pad = event.currentTarget as Element;
    if (event.type === 'pointerdown') pad.setPointerCapture(event.pointerId);
    if (!pad.hasPointerCapture(event.pointerId)) return;
    const { left, top, width } = pad.getBoundingClientRect();
    const right = (2 * (event.x - left)) / width - 1;
    const forward = 1 - (2 * (event.y - top)) / width;
    const reach = Math.max(Math.hypot(right, forward), 1);
    push({ right: right / reach, forward: forward / reach });
  };
  return (
    <div class="stick" aria-hidden="true" onPointerDown={follow} onPointerMove={follow} onPointerUp={centre} onPointerCancel={centre}>
      <span style={{ transform: `translate(${knob.right * 70}%, ${knob.forward * -70}%)` }} />
    </div>
  );
}
