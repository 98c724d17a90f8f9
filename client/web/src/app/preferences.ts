import { lasting } from '../core/records';
import { canShakeUnasked } from '../input/shake';

export const GRAPHICS = ['auto', 'high', 'medium', 'low', 'flat'] as const;
export type Graphics = (typeof GRAPHICS)[number];

export interface Preferences {
  chinese: boolean;
  graphics: Graphics;
  volume: number;
  sensitivity: number;
  invertY: boolean;
  closeUp: boolean;
  nameTags: boolean;
  shake: boolean;
}

const prefersStillness = (): boolean =>
  matchMedia('(prefers-reduced-motion: reduce)').matches;

/** The address's ?lang= and ?graphics= come before what was saved. */
export function loadPreferences(query: URLSearchParams): Preferences {
  const preferences: Preferences = {
    chinese: navigator.language.startsWith('zh'),
    graphics: 'auto',
    volume: 0.8,
    sensitivity: 1,
    invertY: false,
    closeUp: !prefersStillness(),
    nameTags: true,
    shake: canShakeUnasked,
    ...lasting.readJson<Preferences>('preferences'),
  };
  const language = query.get('lang');
  if (language) preferences.chinese = language.toLowerCase().startsWith('zh');
  const wanted = query.get('graphics') ?? preferences.graphics;
  const graphics = GRAPHICS.find((name) => name === wanted);
  preferences.graphics = graphics ?? 'auto';
  return preferences;
}

export function savePreferences(changes: Partial<Preferences>): void {
  const saved = lasting.readJson<Preferences>('preferences');
  lasting.write('preferences', JSON.stringify({ ...saved, ...changes }));
}
