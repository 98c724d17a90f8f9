import type { VNode } from 'preact';

const PATHS = {
  menu: 'M4 7h16M4 12h16M4 17h16',
  chat: 'M4 5h16v11H11l-4 4v-4H4z',
  cheer: 'M12 20S4 15 4 9.5a4 4 0 0 1 8-1 4 4 0 0 1 8 1C20 15 12 20 12 20z',
  console: 'M4 7h16M4 17h16M9 4v6M15 14v6',
  back: 'M6 6l12 12M18 6L6 18',
  jump: 'M6 13l6-6 6 6M6 19l6-6 6 6',
  camera: 'M3 7h12v10H3zM15 11l6-3v8l-6-3',
  follow: 'M8 8a4 4 0 1 0 8 0 4 4 0 1 0-8 0M5 21c0-8 14-8 14 0',
  play: 'M8 5v14l11-7z',
  pause: 'M8 5v14M16 5v14',
  previous: 'M6 5v14M19 5v14l-9-7z',
  next: 'M18 5v14M5 5v14l9-7z',
  slower: 'M6 12h12',
  faster: 'M6 12h12M12 6v12',
};

interface Props {
  icon: keyof typeof PATHS;
  label: string;
  onPress: () => void;
}

export function IconButton({ icon, label, onPress }: Props): VNode {
  return (
    <button type="button" class={`icon ${icon}`} aria-label={label} title={label} onClick={onPress}>
      <svg viewBox="0 0 24 24" aria-hidden="true">
        <path d={PATHS[icon]} />
      </svg>
    </button>
  );
}
