import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Scoreboard as Board, Throw } from '../core/types';
import { Dice } from './dice';
import { PlayerName } from './nodes';

/** A throw as it is announced. Screen readers get it from the live region instead. */
export function Result({ result }: { result: Throw }): VNode {
  return (
    <div class={result.champion ? 'result champion' : 'result'} style={{ opacity: result.opacity }} aria-hidden="true">
      <p class="rank">
        {result.traditional && <span lang="zh-Hans">{result.traditional} </span>}
        {result.rank}
      </p>
      {result.scored && <Dice faces={result.faces} />}
      <p>
        <PlayerName name={result.name} colour={result.colour} />
        {result.reward && ` · ${result.reward}`}
      </p>
      {result.warning && <p class="warning">{result.warning}</p>}
    </div>
  );
}

function KeptThrow({ heading, kept }: { heading: string; kept: Throw }): VNode {
  return (
    <section>
      <h2>{heading}</h2>
      <p>
        <PlayerName name={kept.name} colour={kept.colour} /> {kept.rank}
      </p>
      {kept.scored && <Dice faces={kept.faces} />}
    </section>
  );
}

/** On a phone it folds away to one line, to leave the bowl in sight. */
export function Scoreboard({ board }: { board: Board }): VNode | null {
  const [roomy] = useState(() => matchMedia('(min-width: 50em) and (min-height: 32em)').matches);
  const { champion, last, seats, prizes } = board;
  if (seats.length === 0) return null;
  const prizesLeft = prizes.reduce((sum, { left }) => sum + left, 0);
  return (
    <details class="scoreboard" open={roomy}>
      <summary>
        {prizes.length > 0 ? `${board.prizesHeading} · ${prizesLeft}` : `${board.seatsHeading} · ${seats.length}`}
        {champion && <PlayerName name={champion.name} champion />}
      </summary>
      {prizes.length > 0 && (
        <ul class="prizes">
          {prizes.map(({ name, left }) => (
            <li class={left ? '' : 'gone'}>
              <b>{left}</b> {name}
            </li>
          ))}
        </ul>
      )}
      {champion && <KeptThrow heading={board.championHeading} kept={champion} />}
      {last && <KeptThrow heading={last.heading} kept={last} />}
      {board.gameOn && <h2>{board.seatsHeading}</h2>}
      <ol class="seats">
        {seats.map((seat) => (
          <li class={seat.away ? 'away' : ''} aria-current={seat.turn}>
            <PlayerName name={seat.name} colour={seat.colour} champion={seat.champion} />
            {board.gameOn && <b>{seat.prizes}</b>}
          </li>
        ))}
      </ol>
    </details>
  );
}
