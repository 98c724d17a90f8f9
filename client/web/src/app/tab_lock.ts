// One tab of a browser is the player. It keeps a fresh note saying so, which the others respect
// until the person asks to play in one of them.
import { lasting } from '../core/records';

const RENEW_MS = 1000;
const STALE_MS = 4000;

interface Note {
  tab: number;
  at: number;
}

export class TabLock {
  private readonly tab = Math.random();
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
    this.renewedAt = Date.now();
    lasting.write(this.record, JSON.stringify({ tab: this.tab, at: this.renewedAt }));
  }

  /** False once another tab has taken it. */
  keep(): boolean {
    if (Math.abs(Date.now() - this.renewedAt) < RENEW_MS) return true;
    const { tab = this.tab } = lasting.readJson<Note>(this.record);
    if (tab === this.tab) this.take();
    return tab === this.tab;
  }

  release(): void {
    if (lasting.readJson<Note>(this.record).tab === this.tab) lasting.write(this.record, null);
  }
}
