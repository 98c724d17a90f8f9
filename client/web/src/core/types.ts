// The shapes of the JSON that the C side writes and reads. client/present documents each field.

export type Tone = 'plain' | 'quiet' | 'strong' | 'good' | 'alert';

export interface PanelNode {
  kind:
    | 'column' | 'row' | 'grid' | 'card' | 'tabs' | 'table' | 'table_row' | 'heading' | 'text'
    | 'code' | 'player' | 'dice' | 'meter' | 'qr' | 'button' | 'field' | 'choice' | 'toggle';
  tone?: Tone;
  text?: string;
  value?: string;
  hint?: string;
  error?: string;
  action?: string;
  submit?: string;
  selected?: boolean;
  disabled?: boolean;
  screenOnly?: boolean;
  input?: 'text' | 'number' | 'secret';
  bytesMax?: number;
  colour?: string;
  number?: number;
  weight?: number;
  faces?: number[];
  children?: PanelNode[];
}

export interface Panel {
  id: string;
  title: string;
  place: 'centre' | 'wide' | 'side';
  children: PanelNode[];
}

export interface Throw {
  scored: boolean;
  champion: boolean;
  opacity: number;
  colour: string;
  faces: number[];
  heading: string;
  name: string;
  rank: string;
  traditional: string;
  reward: string;
  warning: string;
  spoken: string;
}

export interface Seat {
  name: string;
  colour: string;
  prizes: number;
  turn: boolean;
  champion: boolean;
  own: boolean;
  away: boolean;
}

export interface Scoreboard {
  gameOn: boolean;
  prizesHeading: string;
  championHeading: string;
  noChampion: string;
  seatsHeading: string;
  prizes: { name: string; left: number }[];
  champion: Throw | null;
  last: Throw | null;
  seats: Seat[];
}

export interface Turn {
  own: boolean;
  headline: string;
  footnote: string;
  timed: boolean;
  leftS: number;
  totalS: number;
}

export interface Prompt {
  action: string;
  label: string;
  urged: boolean;
}

export interface Line {
  text: string;
  tone: Tone;
  opacity: number;
}

export interface Timeline {
  paused: boolean;
  timeS: number;
  durationS: number;
  speed: number;
  clock: string;
  camera: string;
  following: string;
}

export interface Hud {
  room: string;
  table: string;
  admin: boolean;
  projector: boolean;
  progress: { text: string; done: number } | null;
  turn: Turn | null;
  result: Throw | null;
  celebration: number;
  scoreboard: Scoreboard;
  prompts: Prompt[];
  lines: Line[];
  toasts: Line[];
  winding: boolean;
  strength: number;
  timeline: Timeline | null;
  card: Panel | null;
}

export interface Tag {
  x: number;
  y: number;
  opacity: number;
  text: string;
  cheer: string;
  turn: boolean;
  champion: boolean;
  marker: boolean;
}

export interface Tags {
  tags: Tag[];
  lockedOn: boolean;
  lockX: number;
  lockY: number;
}

export interface Failure {
  phrase: string;
  detail: string;
}

export interface RoomState {
  role: 'player' | 'spectator' | 'replay';
  closed: boolean;
  inRoom: boolean;
  hasLevel: boolean;
  seated: boolean;
  hud: Hud;
  panel: Panel | null;
  /** The actions that open the menu, the chat and so on, by the panel's id. */
  opens: Record<string, string>;
}

export type ClientState = RoomState | { failure: Failure };

export interface ClientOptions {
  name: string;
  link?: string;
  consoleLink?: string;
  password?: string;
  adminToken?: string;
  spectating?: boolean;
  projector?: boolean;
  table?: number;
  levelBytesMax?: number;
  memory?: string | null;
  canRecord: boolean;
}

export interface ShellRequest {
  kind:
    | 'copy' | 'saveFile' | 'remember' | 'print' | 'screenshot' | 'savePoster' | 'startClip'
    | 'endClip' | 'chooseLevel' | 'leave' | 'entry';
  text: string;
  bytes: number;
  size: number;
}

export interface TextureRequest {
  bytes: number;
  size: number;
  width: number;
  height: number;
}

export type Vector = [x: number, y: number, z: number];
/** A die's centre and its three half edges, in radii of the bowl. */
export type Die = [Vector, Vector, Vector, Vector];

export interface Steering {
  right: number;
  forward: number;
  up: number;
  lookX: number;
  lookY: number;
  zoom: number;
  run: boolean;
  jump: boolean;
}

export type Apply = (action: string, value?: string | number) => void;
