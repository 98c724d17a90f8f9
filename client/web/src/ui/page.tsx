import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import type { App } from '../app/app';
import { encodeQr } from '../core/play';
import { Dialog } from './dialog';
import { Night } from './festival';
import { HudLayer, Lines } from './hud';
import { JoinScreen } from './join_screen';
import { ShellContext } from './nodes';
import { Settings } from './settings';

export function Page({ app }: { app: App }): VNode {
  const { visit } = app;
  const shell = useMemo(
    () => ({ apply: visit?.apply ?? (() => {}), encodeQr: (text: string) => encodeQr(app.core, text) }),
    [visit],
  );
  const state = visit?.state;
  if (!visit || !state?.inRoom) {
    return (
      <>
        <Night />
        <JoinScreen app={app} />
      </>
    );
  }
  const { apply, controls } = visit;
  const { panel } = state;
  return (
    <ShellContext.Provider value={shell}>
      <HudLayer app={app} state={state} controls={controls} />
      {app.settingsOpen ? (
        <Settings app={app} />
      ) : (
        panel && <Dialog key={panel.id} panel={panel} onBack={() => apply('back:0')} />
      )}
      <div class="toasts" role="status">
        <Lines lines={state.hud.toasts} />
      </div>
    </ShellContext.Provider>
  );
}
