// What lies over the room: news at the top, the controls under the thumb, and the bowl between.
import type { VNode } from 'preact';
import { useContext, useRef } from 'preact/hooks';
import type { App } from '../app/app';
import { say } from '../app/phrases';
import type { Line, Panel, RoomState, Turn } from '../core/types';
import type { Controls } from '../input/controls';
import { Celebration } from './festival';
import { IconButton } from './icons';
import { Meter, Nodes, ShellContext } from './nodes';
import { Result, Scoreboard } from './scoreboard';
import { Stick } from './stick';
import { ThrowButton } from './throw_button';
import { Timeline } from './timeline';
import { Verification } from './verification';

const LINES_SHOWN = 4;

interface Props {
  state: RoomState;
}

interface LayerProps extends Props {
  app: App;
  controls: Controls;
}

function TopBar({ state: { hud, opens, role } }: Props): VNode {
  const { apply } = useContext(ShellContext);
  const open = (panel: string) => (): void => apply(opens[panel] ?? '');
  return (
    <header class="bar">
      <h1>
        {hud.table && <b>{hud.table}</b>} <span>{hud.room}</span>
      </h1>
      {hud.admin && !hud.projector && <IconButton icon="console" label={say('PAGE_CONSOLE')} onPress={open('console')} />}
      {role !== 'player' && <IconButton icon="follow" label={say('CONTROL_NEXT_PLAYER')} onPress={() => apply('follow:-1')} />}
      <IconButton icon="camera" label={say('CONTROL_NEXT_CAMERA')} onPress={() => apply('next_camera:0')} />
      {role !== 'replay' && <IconButton icon="chat" label={say('CONTROL_CHAT')} onPress={open('chat')} />}
      <IconButton icon="menu" label={say('MENU')} onPress={open('menu')} />
    </header>
  );
}

function TurnBanner({ turn }: { turn: Turn }): VNode {
  return (
    <div class={turn.own ? 'turn own' : 'turn'}>
      <strong>{turn.headline}</strong>
      <small>
        {turn.footnote}
        {turn.timed && ` · ${say('SECONDS', turn.leftS)}`}
      </small>
    </div>
  );
}

export function Lines({ lines }: { lines: Line[] }): VNode {
  const fresh = lines.filter(({ opacity }) => opacity > 0).slice(-LINES_SHOWN);
  return (
    <>
      {fresh.map(({ text, tone, opacity }) => (
        <p key={text} class={`line ${tone}`} style={{ opacity }}>
          {text}
        </p>
      ))}
    </>
  );
}

/** The standings after a game, or the projector's join code. */
function Card({ card, closable }: { card: Panel; closable: boolean }): VNode {
  const { apply } = useContext(ShellContext);
  return (
    <aside class="panel card">
      <header>
        <h2>{card.title}</h2>
        {closable && <IconButton icon="back" label={say('CLOSE')} onPress={() => apply('back:0')} />}
      </header>
      <div class="node-column body">
        <Nodes nodes={card.children} />
      </div>
    </aside>
  );
}

function Actions({ app, state, controls }: LayerProps): VNode {
  const { apply } = useContext(ShellContext);
  const { hud, role, seated } = state;
  const throwing = hud.prompts.find(({ action }) => action.startsWith('throw:'));
  const others = hud.prompts.filter((prompt) => prompt !== throwing);
  return (
    <div class="actions">
      <div class="left">{!seated && <Stick controls={controls} />}</div>
      {throwing && <ThrowButton prompt={throwing} hud={hud} />}
      <div class="right">
        {role === 'player' && !seated && <IconButton icon="jump" label={say('CONTROL_JUMP')} onPress={() => (controls.jumped = true)} />}
        {role === 'player' && seated && <IconButton icon="cheer" label={say('PAGE_CHEER')} onPress={() => apply(state.opens.cheers ?? '')} />}
      </div>
      <div class="prompts">
        {others.map(({ action, label, urged }) => (
          <button key={action} type="button" data-action={action} class={urged ? 'grand' : 'pill'} onClick={() => apply(action)}>
            {label}
          </button>
        ))}
        {role === 'spectator' && (
          <button type="button" class="pill" onClick={() => app.leave()}>
            {say('PAGE_PLAY')}
          </button>
        )}
      </div>
    </div>
  );
}

export function HudLayer({ app, state, controls }: LayerProps): VNode {
  const { hud } = state;
  // A result can leave the screen and come back, and must be spoken once.
  const spoken = useRef('');
  spoken.current = hud.result?.spoken ?? spoken.current;
  const classes = ['hud', hud.projector && 'projector', hud.turn?.own && 'own-turn', state.panel && 'behind-panel'];
  return (
    <main class={classes.filter(Boolean).join(' ')}>
      {hud.celebration > 0 && <Celebration />}
      <TopBar state={state} />
      <div class="news">
        {hud.result ? <Result result={hud.result} /> : hud.turn && <TurnBanner turn={hud.turn} />}
        {state.closed && (
          <p class="progress" role="alert">
            {say('FAILURE_CLOSED')}
          </p>
        )}
        {hud.progress && (
          <label class="progress">
            {hud.progress.text} <Meter done={hud.progress.done} />
          </label>
        )}
        {app.verification !== null && <Verification outcome={app.verification} />}
      </div>
      <div class="side">
        {hud.card ? <Card card={hud.card} closable={!hud.projector} /> : <Scoreboard board={hud.scoreboard} />}
      </div>
      <div class="log" role="log">
        <Lines lines={hud.lines} />
      </div>
      {hud.timeline ? <Timeline timeline={hud.timeline} /> : !hud.projector && <Actions app={app} state={state} controls={controls} />}
      <p id="announcement" class="unseen" role="status">
        {spoken.current}
      </p>
      <p class="unseen" role="alert">
        {hud.turn?.own && hud.turn.headline}
      </p>
    </main>
  );
}
