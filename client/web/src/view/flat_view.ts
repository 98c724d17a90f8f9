import type { Die, Vector } from '../core/types';
import { drawLantern, fillCircle, fillNight, fitCanvas, type Pen, radial, strokeCircle } from './canvas';
import { drawFace } from './die_face';

const PIXELS_MAX = 1_400_000;
/** The faces at the two ends of a die's X, Y and Z. */
const FACES = [[3, 4], [1, 6], [2, 5]] as const;
const PETALS = 24;

/** A red bowl with a gold rim on a round table. Its radius is 1. */
function drawBowl(pen: Pen): void {
  pen.fillStyle = radial(pen, 0, 0, 2, ['#ff6a2a', '#ff6a2aaa', '#ff6a2a55', '#ff6a2a00']);
  fillCircle(pen, 0, 0, 2);
  pen.fillStyle = radial(pen, 0, 0, 1.4, ['#000', '#000', '#2a0b0b', '#641616']);
  fillCircle(pen, 0, 0, 1.4);
  pen.strokeStyle = '#c9973b';
  pen.lineWidth = 0.012;
  strokeCircle(pen, 0, 0, 1.36);
  for (let i = 0; i < PETALS; i++) {
    const angle = (2 * Math.PI * i) / PETALS;
    strokeCircle(pen, 1.23 * Math.cos(angle), 1.23 * Math.sin(angle), 0.05);
  }
  pen.fillStyle = '#f0c35c';
  fillCircle(pen, 0, 0, 1.06);
  pen.fillStyle = radial(pen, 0, -0.12, 1.15, ['#d63a2c', '#cb2f24', '#ab2019', '#6d100e']);
  fillCircle(pen, 0, 0, 1.01);
  pen.strokeStyle = '#f0c35c66';
  strokeCircle(pen, 0, 0, 0.9);
  strokeCircle(pen, 0, 0, 0.42);
}

/** Seen from straight above, each face that is turned upward is a sheared square. */
function drawDie(pen: Pen, [centre, ...axes]: Die): void {
  const halfEdge = Math.hypot(...axes[0]);
  pen.fillStyle = radial(pen, centre[0], centre[2] + halfEdge / 3, halfEdge * 1.8, ['#000a', '#0006', '#0000']);
  fillCircle(pen, centre[0], centre[2] + halfEdge / 3, halfEdge * 1.8);
  FACES.forEach(([positive, negative], i) => {
    const [normal, across, along] = [...axes, ...axes].slice(i) as [Vector, Vector, Vector];
    const upward = Math.abs(normal[1]) / halfEdge;
    const sign = Math.sign(normal[1]);
    if (upward < 0.02) return;
    pen.save();
    pen.translate(centre[0] + sign * normal[0], centre[2] + sign * normal[2]);
    pen.transform(across[0], across[2], along[0], along[2], 0, 0);
    drawFace(pen, sign > 0 ? positive : negative, `hsl(42, 70%, ${72 + 25 * upward}%)`);
    pen.restore();
  });
}

/** Makes the bowl's radius the unit, about the middle. */
function centreOnBowl(pen: Pen): void {
  const { width, height } = pen.canvas;
  const radius = Math.min(width * 0.43, height * (height > width ? 0.22 : 0.3));
  pen.setTransform(radius, 0, 0, radius, width / 2, height / 2);
}

/** The real dice from above, with no WebGL. */
export class FlatView {
  readonly canvas = document.createElement('canvas');
  /** The gradients are slow to draw, so the empty bowl is kept. */
  private readonly background = document.createElement('canvas');
  private backgroundDrawn = '';
  private diceDrawn = '';
  private drawnAt = 0;

  constructor(private readonly pauseMinMs: number) {}

  /** `dice` is null where there is no bowl. */
  drawIfDue(dice: Die[] | null): void {
    const { canvas } = this;
    const pen = canvas.getContext('2d');
    if (!pen || performance.now() - this.drawnAt < this.pauseMinMs) return;
    fitCanvas(canvas, PIXELS_MAX);
    const changed = this.updateBackground(dice !== null);
    if (!changed && JSON.stringify(dice) === this.diceDrawn) return;
    this.diceDrawn = JSON.stringify(dice);
    this.drawnAt = performance.now();
    pen.resetTransform();
    pen.drawImage(this.background, 0, 0);
    centreOnBowl(pen);
    for (const die of dice?.sort((a, b) => a[0][1] - b[0][1]) ?? []) drawDie(pen, die);
  }

  private updateBackground(hasBowl: boolean): boolean {
    const { width, height } = this.canvas;
    const wanted = JSON.stringify([width, height, hasBowl]);
    const pen = this.background.getContext('2d');
    if (!pen || wanted === this.backgroundDrawn) return false;
    this.backgroundDrawn = wanted;
    Object.assign(this.background, { width, height });
    fillNight(pen);
    const unit = Math.min(width, height) / 100;
    const drop = height > width ? height * 0.14 : height * 0.42;
    drawLantern(pen, 8 * unit, drop, 5 * unit);
    drawLantern(pen, width - 7 * unit, drop + 4 * unit, 4 * unit);
    centreOnBowl(pen);
    if (hasBowl) drawBowl(pen);
    return true;
  }
}
