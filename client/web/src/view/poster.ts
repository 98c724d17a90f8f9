// A panel as a picture to keep: its headings, names, dice and lines, centred under the moon.
import type { Panel, PanelNode } from '../core/types';
import { drawLantern, fillCircle, fillNight, type Pen, radial } from './canvas';
import { drawFace } from './die_face';

const WIDTH = 1080;
const HEIGHT_MIN = 1440;
const MARGIN = 90;
const SKY_HEIGHT = 520;
const DIE_SIZE = 124;
const GOLD = '#f0c35c';
const SERIF = '"Songti SC", "Noto Serif CJK SC", Georgia, serif';

interface Strip {
  height: number;
  draw(pen: Pen): void; // about the origin
}

function textStrip(text: string, size: number, colour: string): Strip {
  return {
    height: size * 1.6,
    draw(pen) {
      pen.font = `${size > 50 ? 'bold' : ''} ${size}px ${SERIF}`;
      pen.fillStyle = colour;
      pen.fillText(text, 0, 0, WIDTH - 2 * MARGIN);
    },
  };
}

function diceStrip(faces: number[]): Strip {
  return {
    height: DIE_SIZE * 1.6,
    draw(pen) {
      pen.scale(DIE_SIZE / 2, DIE_SIZE / 2);
      pen.translate(-1.15 * (faces.length + 1), 0);
      for (const face of faces) {
        pen.translate(2.3, 0);
        drawFace(pen, face, '#fffaf0');
      }
    },
  };
}

function stripsOf(node: PanelNode): Strip[] {
  const { kind, text = '', children = [] } = node;
  if (node.screenOnly || node.action) return [];
  if (kind === 'dice') return [diceStrip(node.faces ?? [])];
  if (kind === 'player') return [textStrip(text, 72, '#fff')];
  if (kind === 'table_row') return [textStrip(children.map((cell) => cell.text).join('  '), 40, '#fbf1dc')];
  const own =
    kind === 'heading' || node.tone === 'strong'
      ? textStrip(text, 76, GOLD)
      : textStrip(text, node.tone === 'quiet' ? 40 : 50, '#fbf1dc');
  return [...(text ? [own] : []), ...children.flatMap(stripsOf)];
}

function drawBackground(pen: Pen, height: number): void {
  fillNight(pen);
  pen.fillStyle = radial(pen, WIDTH / 2, 270, 380, ['#ffe9a8cc', '#ffe9a833', '#ffe9a800']);
  fillCircle(pen, WIDTH / 2, 270, 380);
  pen.fillStyle = radial(pen, WIDTH / 2 - 40, 230, 230, ['#fffbe6', '#f7dc94']);
  fillCircle(pen, WIDTH / 2, 270, 170);
  drawLantern(pen, 160, 250, 62);
  drawLantern(pen, WIDTH - 170, 180, 50);
  pen.strokeStyle = GOLD;
  pen.lineWidth = 4;
  pen.strokeRect(30, 30, WIDTH - 60, height - 60);
}

export function drawPoster({ title, children }: Panel): HTMLCanvasElement {
  const strips = [textStrip(title, 50, GOLD), ...children.flatMap(stripsOf)];
  const needed = strips.reduce((sum, { height }) => sum + height, SKY_HEIGHT + MARGIN);
  const canvas = document.createElement('canvas');
  canvas.width = WIDTH;
  canvas.height = Math.max(needed, HEIGHT_MIN);
  const pen = canvas.getContext('2d');
  if (!pen) return canvas;
  drawBackground(pen, canvas.height);
  pen.textAlign = 'center';
  pen.textBaseline = 'middle';
  let top = SKY_HEIGHT + (canvas.height - needed) / 2;
  for (const strip of strips) {
    pen.setTransform(1, 0, 0, 1, WIDTH / 2, top + strip.height / 2);
    strip.draw(pen);
    top += strip.height;
  }
  return canvas;
}
