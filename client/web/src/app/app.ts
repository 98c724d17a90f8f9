import { Client } from '../core/client';
import type { Core } from '../core/play';
import { lasting } from '../core/records';
import type { Failure, ShellRequest } from '../core/types';
import { type Verdict, verify } from '../core/verifier';
import { canRecord, ClipRecorder } from '../view/clip';
import { drawPoster } from '../view/poster';
import { Scene } from '../view/scene';
import { Speaker } from '../view/speaker';
import { Attention } from './attention';
import { levelBytesMax } from './crashes';
import { handheld } from './device';
import { type Entry, KeptEntries } from './entries';
import { chooseFiles, copyText, type GivenFile, readFiles, saveFile, savePicture } from './files';
import { forgetToken, readLink } from './link';
import { chooseLanguage, say, translate } from './phrases';
import { loadPreferences, type Preferences, savePreferences } from './preferences';
import { TabLock } from './tab_lock';
import { Visit, type VisitOwner } from './visit';

const RETRY_MS = 5000;
const FILE_MB_MAX = 512;

const PASSWORD_FAILURES = ['FAILURE_PASSWORD_NEEDED', 'FAILURE_WRONG_PASSWORD'];
const PASSING_FAILURES = ['FAILURE_LOST', 'FAILURE_UNREACHABLE'];

/** Which screen is up, and the moves between joining, a room, a recording and another tab. */
export class App implements VisitOwner {
  readonly link = readLink();
  preferences = loadPreferences(this.link.query);
  readonly speaker = new Speaker();
  readonly scene: Scene;
  visit: Visit | null = null;
  failure: Failure | null = null;
  needsPassword = false;
  inAnotherTab = false;
  settingsOpen = false;
  /** A picture that has just been saved, as a data URL. WeChat takes no download, but it saves an
   * image that is pressed and held. */
  picture: string | null = null;
  /** Of the open recording: the share that has been checked, and then the outcome. */
  verification: number | Verdict | null = null;
  onChange = (): void => {};

  private entry: Entry | null = null; // while in a room, or trying to be
  private admitted = false;
  private readonly lock = new TabLock(this.link.key);
  private readonly attention = new Attention();
  private readonly clip = new ClipRecorder();
  private readonly entries = new KeptEntries(this.link.key);
  private readonly memoryRecord = `memory/${this.link.key}`;

  constructor(
    readonly core: Core,
    sceneElement: HTMLElement,
  ) {
    this.scene = new Scene(core, sceneElement, Number(this.link.query.get('fps')));
    this.usePreferences();
    document.addEventListener('visibilitychange', () => this.wake());
    addEventListener('online', () => this.wake());
    addEventListener('pagehide', () => this.lock.release());
    setInterval(() => this.retry(), RETRY_MS);
    this.resume();
  }

  get lastName(): string {
    return lasting.read('name') ?? '';
  }

  join(entry: Entry): void {
    this.endVisit();
    if (entry.name) lasting.write('name', entry.name);
    if (!entry.spectating) this.lock.take();
    this.entry = entry;
    const { forGuests, adminToken, projector, table } = this.link;
    const memory = lasting.read(this.memoryRecord);
    const consoleLink = adminToken && `${forGuests}&admin=${encodeURIComponent(adminToken)}`;
    const options = { ...entry, link: forGuests, consoleLink, adminToken, projector, table, memory, canRecord };
    this.begin(Client.join(this.core, { ...options, levelBytesMax: levelBytesMax() }));
  }

  /** Comes back as whoever was last here, unless another tab is that player now. */
  resume(): void {
    const { player, spectator } = this.entries;
    const { projector, adminToken } = this.link;
    const elsewhere = this.lock.heldElsewhere();
    if (spectator) this.join(spectator);
    else if (player && !elsewhere && !projector) this.join(player);
    else if (projector || adminToken) this.join({ name: '', password: '', spectating: true });
    else if (elsewhere) this.yieldToAnotherTab();
  }

  playInThisTab(): void {
    this.join(this.entries.player ?? { name: this.lastName, password: '', spectating: false });
  }

  leave(): void {
    if (this.entry) this.entries.forget(this.entry);
    this.endVisit();
    this.onChange();
  }

  changePreferences(changes: Partial<Preferences>): void {
    savePreferences(changes);
    this.preferences = { ...this.preferences, ...changes };
    this.usePreferences();
    this.onChange();
  }

  showSettings(open: boolean): void {
    this.settingsOpen = open;
    this.onChange();
  }

  showPicture(picture: string | null): void {
    this.picture = picture;
    this.onChange();
  }

  /** A recording is played. In a room, anything else is taken for a level. */
  readonly openFiles = async (files: GivenFile[]): Promise<void> => {
    if (files.reduce((sum, { file }) => sum + file.size, 0) > FILE_MB_MAX << 20) {
      this.refuseFile(say('PAGE_FILE_TOO_LARGE', FILE_MB_MAX));
      return;
    }
    const { name, bytes } = await readFiles(files);
    if (this.entry && !/\.mrec$/i.test(name)) this.visit?.client.upload(name, bytes);
    else await this.play(name, bytes);
  };

  mayContinue(): boolean {
    if (!this.entry || this.entry.spectating || this.lock.keep()) return true;
    this.yieldToAnotherTab();
    return false;
  }

  onState(): void {
    const state = this.visit?.state ?? null;
    if (this.entry && state?.inRoom && !this.admitted) {
      this.admitted = true;
      this.attention.keepAwake();
      this.entries.keep(this.entry);
      if (this.link.opensConsole) this.visit?.apply(state.opens.console ?? '');
      this.link.opensConsole = false;
    }
    this.attention.follow(state);
    this.onChange();
  }

  onFailure(failure: Failure): void {
    if (failure.phrase === 'FAILURE_REPLACED') {
      this.yieldToAnotherTab();
      return;
    }
    if (failure.phrase === 'FAILURE_WRONG_TOKEN') forgetToken(this.link);
    if (PASSING_FAILURES.includes(failure.phrase)) this.endVisit();
    else this.leave();
    this.failure = failure;
    this.needsPassword ||= PASSWORD_FAILURES.includes(failure.phrase);
    this.onChange();
  }

  onSettings(): void {
    this.showSettings(true);
  }

  onRequest({ kind, text, bytes, size }: ShellRequest): void {
    const visit = this.visit;
    const poster = visit?.state?.panel;
    const responses: Record<ShellRequest['kind'], () => unknown> = {
      copy: () => copyText(text),
      saveFile: () => saveFile(text, new Blob([this.core.heap.view(bytes, size)])),
      remember: () => lasting.write(this.memoryRecord, text),
      print: () => setTimeout(print),
      screenshot: () => visit && this.keepPicture(text, this.scene.drawAtOnce(visit.client)),
      savePoster: () => poster && this.keepPicture(text, drawPoster(poster)),
      startClip: () => this.clip.start(this.scene.canvas),
      endClip: () => this.clip.finish((clip, extension) => saveFile(text + extension, clip)),
      chooseLevel: () => chooseFiles(this.openFiles),
      leave: () => this.leave(),
      entry: () => this.showSettings(true),
    };
    responses[kind]();
  }

  private keepPicture(name: string, canvas: HTMLCanvasElement): void {
    savePicture(name, canvas);
    if (handheld) this.showPicture(canvas.toDataURL('image/jpeg'));
  }

  private begin(client: Client): void {
    this.visit = new Visit(client, this);
    this.visit.configure(this.preferences);
    this.onChange();
  }

  private endVisit(): void {
    this.visit?.end();
    this.visit = this.entry = this.failure = this.verification = this.picture = null;
    this.admitted = this.inAnotherTab = this.settingsOpen = false;
    this.lock.release();
    this.attention.follow(null);
  }

  private yieldToAnotherTab(): void {
    this.core.browser.hangUp();
    this.endVisit();
    this.inAnotherTab = true;
    this.onChange();
  }

  private refuseFile(detail: string): void {
    if (this.visit) this.visit.client.toast(detail);
    else this.failure = { phrase: 'FAILURE_RECORDING', detail };
    this.onChange();
  }

  private async play(name: string, bytes: Uint8Array): Promise<void> {
    const client = Client.openRecording(this.core, { name, canRecord }, bytes);
    const state = client.state();
    if ('failure' in state) {
      client.destroy();
      const why = translate(state.failure.detail);
      this.refuseFile(this.visit ? say('RECORDING_REFUSED', why) : why);
      return;
    }
    // A guest who looks at a recording keeps their seat.
    this.core.browser.hangUp();
    this.endVisit();
    this.begin(client);
    const show = (verification: number | Verdict): boolean => {
      if (this.visit?.client !== client) return false;
      this.verification = verification;
      this.onChange();
      return true;
    };
    show(await verify(bytes, show).catch((error) => ({ error: String(error) })));
  }

  private usePreferences(): void {
    chooseLanguage(this.core, this.preferences.chinese);
    this.speaker.volume = this.preferences.volume;
    this.scene.configure(this.preferences);
    this.visit?.configure(this.preferences);
  }

  private wake(): void {
    if (document.hidden) return;
    this.visit?.client.wake();
    if (this.admitted) this.attention.keepAwake();
    this.retry();
  }

  private retry(): void {
    if (!document.hidden && PASSING_FAILURES.includes(this.failure?.phrase ?? '')) this.resume();
  }
}
