import type { Graphics } from '../app/preferences';

/** The renderer's render_quality. */
const LOW = 0;
const MEDIUM = 1;
const HIGH = 2;

export interface QualityStep {
  quality: number;
  pixelsMax: number;
}

const STEPS: [QualityStep, ...QualityStep[]] = [
  { quality: HIGH, pixelsMax: 2_100_000 },
  { quality: MEDIUM, pixelsMax: 1_400_000 },
  { quality: MEDIUM, pixelsMax: 700_000 },
  { quality: LOW, pixelsMax: 700_000 },
  { quality: LOW, pixelsMax: 350_000 },
  { quality: LOW, pixelsMax: 170_000 },
];
const FIXED_STEPS: Partial<Record<Graphics, number>> = { high: 0, medium: 1, low: 3 };
const SOFTWARE_STEP = 4;

/** A phone that saves power draws 30 frames a second, which must not count as slow. */
const SLOW_FRAME_MS = 42;
const FRAMES_JUDGED = 24;

/** Starts at what suits the device, and steps down while most frames are slow. */
export class QualityGovernor {
  private index: number;
  private readonly adapts: boolean;
  private frames = 0;
  private slowFrames = 0;

  constructor(graphics: Graphics, software: boolean, handheld: boolean) {
    this.index = FIXED_STEPS[graphics] ?? (software ? SOFTWARE_STEP : handheld ? 1 : 0);
    this.adapts = graphics === 'auto';
  }

  get step(): QualityStep {
    return STEPS[this.index] ?? STEPS[0];
  }

  /** `pauseMs` is how long the frame was meant to wait. */
  noteFrame(intervalMs: number, pauseMs: number): void {
    if (intervalMs > SLOW_FRAME_MS + 2 * pauseMs) this.slowFrames++;
    if (++this.frames < FRAMES_JUDGED) return;
    if (this.adapts && this.slowFrames > this.frames / 2 && this.index < STEPS.length - 1) {
      this.index++;
    }
    this.frames = this.slowFrames = 0;
  }
}
