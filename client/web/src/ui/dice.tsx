import type { VNode } from 'preact';
import { pipsOf } from '../view/die_face';

/** On the square from -1 to 1. A face of 0 stands for any. */
export function DieShape({ face }: { face: number }): VNode {
  return (
    <g class={face ? 'die' : 'die any'}>
      <rect x="-0.97" y="-0.97" width="1.94" height="1.94" rx="0.36" />
      {pipsOf(face).map(({ x, y, radius, colour }) => (
        <circle cx={x} cy={y} r={radius} fill={colour} />
      ))}
    </g>
  );
}

export function Dice({ faces, label }: { faces: number[]; label?: string }): VNode {
  return (
    <svg class="dice" viewBox="-1.1 -1.1 13.2 2.2" role="img" aria-label={label ?? faces.join(' ')}>
      {faces.map((face, i) => (
        <g transform={`translate(${2.2 * i})`}>
          <DieShape face={face} />
        </g>
      ))}
    </svg>
  );
}
