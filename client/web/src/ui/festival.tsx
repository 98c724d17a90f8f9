// The decorations: the night behind the join screen, and a champion's lanterns.
import type { VNode } from 'preact';
import { DieShape } from './dice';

const STARS = 46;
const RISING_LANTERNS = 14;

/** Spreads whole numbers evenly, but with no pattern, from 0 to 1. */
const scatter = (i: number, step: number): number => (i * step) % 1;

function Lantern({ style }: { style: Record<string, string> }): VNode {
  return (
    <svg class="lantern" viewBox="-30 -90 60 170" style={style}>
      <path d="M0-400V-24M0 24V44" class="cord" />
      <path d="M-9-29h18v58h-18zM-3 44h6l2 26h-10z" fill="#f0c35c" />
      <ellipse rx="29" ry="24" fill="#d5301f" />
      <ellipse rx="20" ry="24" fill="#ee4f28" class="rib" />
      <ellipse rx="9" ry="24" fill="#ff8a3c" class="rib" />
    </svg>
  );
}

export function Night(): VNode {
  return (
    <div class="night" aria-hidden="true">
      <svg class="stars">
        {Array.from({ length: STARS }, (_, i) => (
          <circle
            cx={`${100 * scatter(i * i, 0.7549)}%`}
            cy={`${70 * scatter(i, 0.5698)}%`}
            r={0.5 + scatter(i, 0.618)}
          />
        ))}
      </svg>
      <svg class="skyline" viewBox="0 0 800 200" preserveAspectRatio="xMidYMax slice">
        <path d="M0 110Q90 30 190 95T400 80T610 90T800 60V200H0z" fill="#241b4a" />
        <path d="M0 160Q130 110 290 150T560 140T800 130V200H0z" fill="#150f30" />
        <path
          class="pavilion"
          d="M250 200v-52q-20 2-28-12 30 4 42-24v-10q-12 0-18-9 26 0 44-27 18 27 44 27-6 9-18 9v10q12 28 42 24-8 14-28 12v52z"
          fill="#0c0920"
        />
        <path class="pavilion" d="M280 156h20v26h-20zM284 104h12v12h-12z" fill="#f2a23c" />
      </svg>
      <Lantern style={{ left: '4%', top: '-0.5rem', width: '3.6rem' }} />
      <Lantern style={{ left: '19%', top: '-2.4rem', width: '2.4rem', animationDelay: '-1s' }} />
      <Lantern style={{ right: '5%', top: '1.6rem', width: '3rem', animationDelay: '-2s' }} />
    </div>
  );
}

/** Where each die lies over the bowl: x, y, its turn, and its face. They make the Golden Flower. */
const TOSSED = [
  [-47, 50, -24, 1], [48, 49, 20, 1], [-26, 26, 14, 4], [25, 22, -16, 4], [-15, 55, 8, 4], [17, 54, -9, 4],
] as const;

export function MoonAndBowl(): VNode {
  return (
    <svg class="emblem" viewBox="-130 -110 260 240" aria-hidden="true">
      <radialGradient id="glow">
        <stop offset="0.6" stop-color="#ffe9a8" stop-opacity="0.5" />
        <stop offset="1" stop-color="#ffe9a8" stop-opacity="0" />
      </radialGradient>
      <circle r="110" fill="url(#glow)" />
      <circle r="78" fill="#ffefb8" />
      <g fill="#eccf8a" transform="translate(2 -26)">
        <ellipse cx="8" cy="10" rx="24" ry="16" />
        <circle cx="-18" cy="-4" r="12" />
        <circle cx="33" cy="13" r="6" />
        <ellipse cx="-8" cy="-23" rx="4.5" ry="15" transform="rotate(22 -8 -23)" />
        <ellipse cx="1" cy="-17" rx="4.5" ry="15" transform="rotate(50 1 -17)" />
        <circle cx="-22" cy="-5" r="1.8" fill="#cf1d1d" />
      </g>
      <ellipse cy="60" rx="78" ry="15" fill="#6d100e" stroke="#f0c35c" stroke-width="3" />
      {TOSSED.map(([x, y, turn, face]) => (
        <g transform={`translate(${x} ${y}) rotate(${turn}) scale(14)`}>
          <DieShape face={face} />
        </g>
      ))}
      <path d="M-28 116h56v9h-56z" fill="#f0c35c" />
      <path d="M-78 60a78 15 0 0 0 156 0C74 138-74 138-78 60z" fill="#c4281e" />
      <path d="M-78 60a78 15 0 0 0 156 0M-66 86Q0 110 66 86" class="cord" stroke-width="3" />
    </svg>
  );
}

/** Lanterns rise at the two sides, and leave the bowl in sight. */
export function Celebration(): VNode {
  return (
    <div class="celebration" aria-hidden="true">
      {Array.from({ length: RISING_LANTERNS }, (_, i) => (
        <Lantern
          style={{
            [i % 2 ? 'left' : 'right']: `${12 * scatter(i, 0.618)}%`,
            width: `${1.4 + 1.4 * scatter(i, 0.7549)}rem`,
            animationDelay: `${0.18 * i}s`,
          }}
        />
      ))}
    </div>
  );
}
