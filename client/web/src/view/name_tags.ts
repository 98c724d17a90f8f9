import type { Tags } from '../core/types';

export const NO_TAGS: Tags = { tags: [], lockedOn: false, lockX: 0, lockY: 0 };

/** Labels over the room. They move with each frame, so they bypass the view library. */
export class NameTags {
  readonly element = document.createElement('div');

  constructor() {
    this.element.className = 'tags';
    this.element.setAttribute('aria-hidden', 'true');
  }

  show({ tags, lockedOn, lockX, lockY }: Tags): void {
    const labels = tags.map(({ x, y, opacity, text, cheer, turn, champion, marker }) => {
      const kinds = Object.entries({ turn, champion, marker, cheering: cheer });
      const className = kinds.flatMap(([kind, on]) => (on ? [kind] : [])).join(' ');
      return { x, y, opacity, className, text: cheer ? `${cheer}\n${text}` : text };
    });
    if (lockedOn) labels.push({ x: lockX, y: lockY, opacity: 1, className: 'lock', text: '' });

    const { element } = this;
    while (element.children.length > labels.length) element.lastChild?.remove();
    labels.reverse().forEach(({ x, y, opacity, className, text }, i) => {
      const label = (element.children[i] ??
        element.appendChild(document.createElement('span'))) as HTMLElement;
      if (label.textContent !== text) label.textContent = text;
      label.className = className;
      label.style.opacity = String(opacity);
      label.style.transform = `translate(${x * innerWidth}px, ${y * innerHeight}px) translate(-50%, -100%)`;
    });
  }
}
