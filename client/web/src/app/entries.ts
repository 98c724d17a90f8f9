// How this browser last came into a room, so that it can come back unasked.
import { lasting, ofThisTab, type Records } from '../core/records';

const KEPT_MS = 12 * 3600_000;

export interface Entry {
  name: string;
  password: string;
  spectating: boolean;
}

/** The player belongs to the whole browser, and a spectator only to its tab. */
export class KeptEntries {
  private readonly record: string;

  constructor(roomKey: string) {
    this.record = `entry/${roomKey}`;
  }

  get player(): Entry | null {
    return this.read(lasting);
  }

  get spectator(): Entry | null {
    return this.read(ofThisTab);
  }

  keep(entry: Entry): void {
    ofThisTab.write(this.record, null);
    this.placeOf(entry).write(this.record, JSON.stringify({ ...entry, at: Date.now() }));
  }

  forget(entry: Entry): void {
    this.placeOf(entry).write(this.record, null);
  }

  private placeOf({ spectating }: Entry): Records {
    return spectating ? ofThisTab : lasting;
  }

  private read(records: Records): Entry | null {
    const { name = '', password = '', spectating = false, at = 0 } = records.readJson<Entry & { at: number }>(this.record);
    return Date.now() - at < KEPT_MS ? { name, password, spectating } : null;
  }
}
