// The window's default keys and gamepad buttons. Keys go by their place (KeyboardEvent.code), and
// buttons by their number in the standard layout.

export type Held =
  | 'forward' | 'back' | 'left' | 'right' | 'up' | 'down' | 'run' | 'jump' | 'zoomIn' | 'zoomOut';

/** A press sends an action, or opens a panel. `sit` and `help` depend on the moment. */
export type Binding = { held: Held } | { action: string } | { panel: string } | 'sit' | 'throw' | 'help';

type Bindings = Record<string, Binding | undefined>;

function bind(rows: [inputs: string, binding: Binding][]): Bindings {
  return Object.fromEntries(
    rows.flatMap(([inputs, binding]) => inputs.split(' ').map((input) => [input, binding])),
  );
}

const COMMON = bind([
  ['KeyW ArrowUp', { held: 'forward' }],
  ['KeyS ArrowDown', { held: 'back' }],
  ['KeyA ArrowLeft', { held: 'left' }],
  ['KeyD ArrowRight', { held: 'right' }],
  ['ShiftLeft ShiftRight Pad10', { held: 'run' }],
  ['KeyV Pad11', { action: 'switch_person:0' }],
  ['KeyC Pad3', { action: 'next_camera:0' }],
  ['Digit1', { action: 'camera:0' }],
  ['Digit2', { action: 'camera:1' }],
  ['Digit3', { action: 'camera:2' }],
  ['Digit4', { action: 'camera:3' }],
  ['Pad8', { panel: 'players' }], // Tab is the browser's
  ['KeyB', { panel: 'tables' }],
  ['KeyY', { panel: 'results' }],
  ['KeyP', { action: 'projector:0' }],
  ['KeyR', { panel: 'rules' }],
  ['Escape Pad9', { panel: 'menu' }],
  ['KeyH F1', 'help'],
]);

const LIVE = bind([
  ['Enter KeyT Pad15', { panel: 'chat' }],
  ['KeyI', { panel: 'invite' }],
  ['F2', { panel: 'console' }],
  ['Equal Pad5', { held: 'zoomIn' }],
  ['Minus Pad4', { held: 'zoomOut' }],
]);

const WATCHING = bind([
  ['KeyN Pad2', { action: 'follow:-1' }],
  ['KeyF Digit5 Pad1', { action: 'free_camera:0' }],
  ['KeyE Pad7', { held: 'up' }],
  ['KeyQ Pad6', { held: 'down' }],
]);

const PLAYING = bind([
  ['Space Pad0', { held: 'jump' }],
  ['KeyE Pad2', 'sit'],
  ['KeyF Pad7', 'throw'],
  ['KeyG Pad13', { action: 'game:0' }],
  ['KeyX Pad12', { panel: 'cheers' }],
  ['F8', { action: 'put_back:0' }],
  ['KeyQ Pad6', { action: 'lock_on:0' }],
]);

const REPLAY = bind([
  ['Space KeyK Pad0', { action: 'pause:0' }],
  ['KeyJ Pad14', { action: 'skip:-5' }],
  ['KeyL Pad15', { action: 'skip:5' }],
  ['Comma', { action: 'step:-1' }],
  ['Period', { action: 'step:1' }],
  ['BracketLeft PageUp Pad4', { action: 'seek_throw:-1' }],
  ['BracketRight PageDown Pad5', { action: 'seek_throw:1' }],
  ['Minus Pad13', { action: 'speed:-1' }],
  ['Equal Pad12', { action: 'speed:1' }],
]);

export const BINDINGS = {
  player: { ...COMMON, ...LIVE, ...PLAYING },
  spectator: { ...COMMON, ...LIVE, ...WATCHING },
  replay: { ...COMMON, ...WATCHING, ...REPLAY },
};
