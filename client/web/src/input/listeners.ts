/** Event listeners that are removed together. */
export class Listeners {
  private readonly removals: (() => void)[] = [];

  add<Name extends keyof WindowEventMap>(
    target: EventTarget,
    name: Name,
    listener: (event: WindowEventMap[Name]) => void,
  ): void {
    target.addEventListener(name, listener as EventListener, { passive: false });
    this.removals.push(() => target.removeEventListener(name, listener as EventListener));
  }

  removeAll(): void {
    for (const remove of this.removals.splice(0)) remove();
  }
}
