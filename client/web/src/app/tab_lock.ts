// One tab of a browser is the player. It keeps a fresh note saying so, which the others respect
// until the person asks to play in one of them.
import { lasting } from '../core/records';

const RENEW_MS = 1000;
const STALE_MS = 4000;

interface Note {
  tab: number;
  takenAt: number;
  at: number;
}

export class TabLock {
  private readonly tab = Math.random();
  private takenAt = 0;
  private renewedAt = 0;
  private readonly record: string;

  constructor(roomKey: string) {
    this.record = `tab/${roomKey}`;
  }

  heldElsewhere(): boolean {
    const { tab, at = 0 } = lasting.readJson<Note>(this.record);
    return tab !== this.tab && Math.abs(Date.now() - at) < STALE_MS;
  }

  take(): void {
    this.takenAt = Date.now();
    this.renew();
  }

  /** False once another tab has taken it. Tabs see each other's writes late, so the one that lost
   * it may write once more, and the time of taking decides. */
  keep(): boolean {
    if (Math.abs(Date.now() - this.renewedAt) < RENEW_MS) return true;
    const { takenAt = 0 } = lasting.readJson<Note>(this.record);
    if (takenAt > this.takenAt) return false;
    this.renew();
    return true;
  }

  release(): void {
    if (lasting.readJson<Note>(this.record).tab === this.tab) lasting.write(this.record, null);
  }

  private renew(): void {
    this.renewedAt = Date.now();
    const note: Note = { tab: this.tab, takenAt: this.takenAt, at: this.renewedAt };
    lasting.write(this.record, JSON.stringify(note));
  }
}
