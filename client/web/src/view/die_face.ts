// A face of a Chinese die, on the square from -1 to 1: the one and the four are large and red.
import { fillCircle, type Pen } from './canvas';

export interface Pip {
  x: number;
  y: number;
  radius: number;
  colour: string;
}

const corners = (spread: number): [number, number][] =>
  [-1, 1].flatMap((x) => [-1, 1].map((y): [number, number] => [x * spread, y * spread]));

const PLACES: [number, number][][] = [
  [],
  [[0, 0]],
  [[-0.36, 0.36], [0.36, -0.36]],
  [[-0.47, 0.47], [0, 0], [0.47, -0.47]],
  corners(0.39),
  [...corners(0.47), [0, 0]],
  [-0.52, 0, 0.52].flatMap((y): [number, number][] => [[-0.37, y], [0.37, y]]),
];

export function pipsOf(face: number): Pip[] {
  const radius = face === 1 ? 0.44 : face === 4 ? 0.27 : 0.21;
  const colour = face === 1 || face === 4 ? '#cf1d1d' : '#17204a';
  return (PLACES[face] ?? []).map(([x, y]) => ({ x, y, radius, colour }));
}

export function drawFace(pen: Pen, face: number, ivory: string): void {
  const rounding = 0.3;
  const side = 2 - rounding;
  pen.fillStyle = pen.strokeStyle = ivory;
  pen.lineJoin = 'round';
  pen.lineWidth = rounding;
  pen.fillRect(-side / 2, -side / 2, side, side);
  pen.strokeRect(-side / 2, -side / 2, side, side);
  for (const { x, y, radius, colour } of pipsOf(face)) {
    pen.fillStyle = colour;
    fillCircle(pen, x, y, radius);
  }
}
