// What the page's own address says: /?lang=zh#KEY&table=3
import { ofThisTab } from '../core/records';

export interface RoomLink {
  key: string;
  /** What a guest is given: it holds no secret and no table. */
  forGuests: string;
  table: number;
  projector: boolean;
  adminToken: string;
  /** The token came with this very load, and not from before a reload. */
  opensConsole: boolean;
  query: URLSearchParams;
}

/** Moves the organiser's token out of the address bar, where it could be seen or shared. */
export function readLink(): RoomLink {
  const [first = '', ...parts] = location.hash.slice(1).split('&');
  const key = first.toLowerCase();
  // A plus sign in a token is no space.
  const options = new URLSearchParams(parts.join('&').replace(/\+/g, '%2B'));
  const token = options.get('admin');
  if (token) {
    ofThisTab.write(`admin/${key}`, token);
    const rest = parts.filter((part) => !part.startsWith('admin='));
    history.replaceState(null, '', `#${[first, ...rest].join('&')}`);
  }
  return {
    key,
    forGuests: new URL('.', location.href).href + (key ? `#${key}` : ''),
    table: Number(options.get('table')) || 0,
    projector: options.get('view') === 'projector',
    adminToken: ofThisTab.read(`admin/${key}`) ?? '',
    opensConsole: Boolean(token),
    query: new URLSearchParams(location.search),
  };
}

export function forgetToken(link: RoomLink): void {
  link.adminToken = '';
  ofThisTab.write(`admin/${link.key}`, null);
}
