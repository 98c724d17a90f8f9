// Gets a guest's attention on their turn, and keeps their phone awake where the browser allows.
import type { RoomState } from '../core/types';
import { say } from './phrases';

const TURN_VIBRATION_MS = [120, 60, 120];

export class Attention {
  private ownTurn = false;

  follow(state: RoomState | null): void {
    const turn = state?.hud.turn;
    const ownTurn = turn?.own ?? false;
    document.title = turn?.own ? turn.headline : state?.hud.room || say('TITLE');
    if (ownTurn && !this.ownTurn && 'vibrate' in navigator) navigator.vibrate(TURN_VIBRATION_MS);
    this.ownTurn = ownTurn;
  }

  /** The browser lets go whenever the page is hidden. */
  keepAwake(): void {
    if ('wakeLock' in navigator) navigator.wakeLock.request('screen').catch(() => {});
  }
}
