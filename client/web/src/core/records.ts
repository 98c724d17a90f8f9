/** Small texts that outlast a visit. Where the browser keeps nothing, they last for this page. */
export class Records {
  private readonly unsaved = new Map<string, string>();

  constructor(private readonly area: 'localStorage' | 'sessionStorage') {}

  read(name: string): string | null {
    try {
      return this.unsaved.get(name) ?? window[this.area].getItem(`moonroom/${name}`);
    } catch {
      return null;
    }
  }

  write(name: string, text: string | null): void {
    this.unsaved.delete(name);
    try {
      if (text === null) window[this.area].removeItem(`moonroom/${name}`);
      else window[this.area].setItem(`moonroom/${name}`, text);
    } catch {
      if (text !== null) this.unsaved.set(name, text);
    }
  }

  readJson<Value extends object>(name: string): Partial<Value> {
    try {
      return { ...(JSON.parse(this.read(name) ?? '{}') as Partial<Value>) };
    } catch {
      return {};
    }
  }
}

export const lasting = new Records('localStorage');
export const ofThisTab = new Records('sessionStorage');
