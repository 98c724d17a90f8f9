import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { say } from '../app/phrases';
import type { Panel } from '../core/types';
import { releaseMouse } from '../input/pointer';
import { IconButton } from './icons';
import { Nodes } from './nodes';

const FOCUSABLE = 'button:enabled, input:enabled, select:enabled';

/** Tab goes round inside `dialog`. The <dialog> element would do this, from Safari 15.4. */
function keepFocusIn(dialog: HTMLElement, event: KeyboardEvent): void {
  const controls = [...dialog.querySelectorAll<HTMLElement>(FOCUSABLE)];
  if (event.shiftKey) controls.reverse();
  const focused = document.activeElement;
  const atEnd = focused === dialog ? event.shiftKey : focused === controls[controls.length - 1];
  if (!atEnd && dialog.contains(focused)) return;
  event.preventDefault();
  controls[0]?.focus();
}

interface Props {
  panel: Panel;
  onBack: () => void;
  children?: ComponentChildren; // shown after the panel's own
}

/** Give it the panel's id as its key, so that each panel takes the focus afresh. */
export function Dialog({ panel, onBack, children }: Props): VNode {
  const element = useRef<HTMLElement>(null);
  const modal = panel.place !== 'side';
  useLayoutEffect(() => {
    const dialog = element.current;
    const opener = document.activeElement;
    if (!dialog) return;
    releaseMouse();
    const field = panel.id === 'chat' ? dialog.querySelector('input') : null;
    (field ?? dialog).focus();
    const onKey = (event: KeyboardEvent): void => {
      if (event.key === 'Tab' && modal) keepFocusIn(dialog, event);
      if (event.key !== 'Escape' || event.isComposing) return;
      event.preventDefault();
      onBack();
    };
    document.addEventListener('keydown', onKey);
    return () => {
      document.removeEventListener('keydown', onKey);
      if (opener instanceof HTMLElement) opener.focus();
    };
  }, []);
  return (
    <div class={`sheet ${panel.place}`} onClick={(event) => event.target === event.currentTarget && onBack()}>
      <section ref={element} class="panel" data-panel={panel.id} role="dialog" aria-modal={modal} aria-labelledby="panel-title" tabIndex={-1}>
        <header>
          <h2 id="panel-title">{panel.title}</h2>
          <IconButton icon="back" label={say('BACK')} onPress={onBack} />
        </header>
        <div class="node-column body">
          {useMemo(() => <Nodes nodes={panel.children} />, [panel])}
          {children}
        </div>
      </section>
    </div>
  );
}
