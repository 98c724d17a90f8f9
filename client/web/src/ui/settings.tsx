// The page's own settings, as a panel like any other.
import type { VNode } from 'preact';
import { useContext } from 'preact/hooks';
import type { App } from '../app/app';
import { say } from '../app/phrases';
import type { Preferences } from '../app/preferences';
import type { Apply, PanelNode } from '../core/types';
import { allowShaking, canShake } from '../input/shake';
import { Dialog } from './dialog';
import { ShellContext } from './nodes';

interface Setting {
  key: keyof Preferences;
  label: string;
  options?: [value: Preferences[keyof Preferences], label: string][]; // a toggle has none
}

const percentages = (shares: number[]): Setting['options'] =>
  shares.map((share) => [share, `${share * 100}%`]);

function listSettings(): Setting[] {
  const settings: Setting[] = [
    { key: 'chinese', label: say('SET_LANGUAGE'), options: [[false, 'English'], [true, '中文']] },
    {
      key: 'graphics',
      label: say('PAGE_GRAPHICS'),
      options: [
        ['auto', say('PAGE_GRAPHICS_AUTO')],
        ['high', say('PAGE_GRAPHICS_HIGH')],
        ['medium', say('PAGE_GRAPHICS_MEDIUM')],
        ['low', say('PAGE_GRAPHICS_LOW')],
        ['flat', say('PAGE_GRAPHICS_FLAT')],
      ],
    },
    { key: 'volume', label: say('SET_VOLUME'), options: percentages([0, 0.4, 0.6, 0.8, 1]) },
    { key: 'sensitivity', label: say('PAGE_LOOK_SPEED'), options: percentages([0.5, 0.75, 1, 1.5, 2]) },
    { key: 'invertY', label: say('SET_INVERT_Y') },
    { key: 'closeUp', label: say('SET_CLOSE_UP') },
    { key: 'nameTags', label: say('SET_NAME_TAGS') },
  ];
  return canShake ? [...settings, { key: 'shake', label: say('PAGE_SHAKE') }] : settings;
}

function controlFor({ key, label, options }: Setting, preferences: Preferences): PanelNode {
  if (!options) return { kind: 'toggle', action: key, text: label, selected: preferences[key] === true };
  return {
    kind: 'choice',
    action: key,
    text: label,
    number: options.findIndex(([value]) => value === preferences[key]),
    children: options.map(([, text]) => ({ kind: 'text', text })),
  };
}

function keyTable(): PanelNode {
  const rows = [
    ['W A S D', say('WALK')],
    [say('KEY_MOUSE'), say('LOOK')],
    ['Shift', say('CONTROL_RUN')],
    [say('KEY_SPACE'), say('CONTROL_JUMP')],
    ['E', say('CONTROL_SIT')],
    ['F', say('CONTROL_THROW')],
    ['G', say('CONTROL_GAME')],
    ['C, V, 1-4', say('CONTROL_NEXT_CAMERA')],
    ['Q', say('CONTROL_LOCK_ON')],
    ['T, Enter', say('CONTROL_CHAT')],
    ['X', say('PAGE_CHEER')],
    ['R', say('CONTROL_RULES')],
    ['Esc', say('MENU')],
  ];
  const row = (cells: string[]): PanelNode => ({
    kind: 'table_row',
    children: cells.map((text) => ({ kind: 'text', text })),
  });
  return { kind: 'card', text: say('TAB_KEYS'), children: [{ kind: 'table', children: rows.map(row) }] };
}

export function Settings({ app }: { app: App }): VNode {
  const shell = useContext(ShellContext);
  const settings = listSettings();
  const apply: Apply = (key, chosen) => {
    const options = settings.find((setting) => setting.key === key)?.options;
    if (key === 'shake' && chosen) void allowShaking().then((shake) => app.changePreferences({ shake }));
    else app.changePreferences({ [key]: options ? options[Number(chosen)]?.[0] : chosen === 1 });
  };
  const children = settings.map((setting) => controlFor(setting, app.preferences));
  if (matchMedia('(any-pointer: fine)').matches) children.push(keyTable());
  return (
    <ShellContext.Provider value={{ ...shell, apply }}>
      <Dialog
        panel={{ id: 'settings', title: say('SETTINGS'), place: 'centre', children }}
        onBack={() => app.showSettings(false)}
      />
    </ShellContext.Provider>
  );
}
