import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import type { App } from '../app/app';
import { say } from '../app/phrases';
import { encodeQr } from '../core/play';
import type { Panel } from '../core/types';
import { Dialog } from './dialog';
import { Night } from './festival';
import { HudLayer, Lines } from './hud';
import { JoinScreen } from './join_screen';
import { ShellContext } from './nodes';
import { Settings } from './settings';

function OpenDialog({ app, panel }: { app: App; panel: Panel | null }): VNode | null {
  if (app.settingsOpen) return <Settings app={app} />;
  if (!app.picture) return panel && <Dialog key={panel.id} panel={panel} onBack={() => app.visit?.apply('back:0')} />;
  const title = say('KEEPSAKES');
  const children = [{ kind: 'text', text: say('PAGE_HOLD_TO_SAVE') } as const];
  return (
    <Dialog key="picture" panel={{ id: 'picture', title, place: 'centre', children }} onBack={() => app.showPicture(null)}>
      <img src={app.picture} alt={title} />
    </Dialog>
  );
}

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
  return (
    <ShellContext.Provider value={shell}>
      <HudLayer app={app} state={state} controls={visit.controls} />
      <OpenDialog app={app} panel={state.panel} />
      <div class="toasts" role="status">
        <Lines lines={state.hud.toasts} />
      </div>
    </ShellContext.Provider>
  );
}
