const SYNTH_RATE_HZ = 48000;

/** Plays each sound as a finished buffer, which a slow frame cannot interrupt. */
export class Speaker {
  volume = 1;
  private context: AudioContext | null = null;

  constructor() {
    // A browser allows sound only after a press, and an iPhone takes that back on locking.
    for (const press of ['pointerup', 'touchend', 'keydown']) {
      addEventListener(press, () => this.unlock(), { capture: true });
    }
  }

  get audible(): boolean {
    return this.volume > 0 && this.context?.state === 'running';
  }

  play(stereo: Float32Array): void {
    if (!this.context || stereo.length === 0) return;
    const source = this.context.createBufferSource();
    const buffer = this.context.createBuffer(2, stereo.length / 2, SYNTH_RATE_HZ);
    const gain = this.volume ** 2;
    for (const channel of [0, 1]) {
      const samples = buffer.getChannelData(channel);
      for (let i = 0; i < samples.length; i++) samples[i] = (stereo[2 * i + channel] ?? 0) * gain;
    }
    source.buffer = buffer;
    source.connect(this.context.destination);
    source.start();
  }

  private unlock(): void {
    if (typeof AudioContext === 'undefined') return;
    this.context ??= new AudioContext();
    if (this.context.state !== 'running') this.context.resume().catch(() => {});
  }
}
