/** Gives a canvas that fills the window the screen's own pixels, or fewer if they are too many. */
export function fitCanvas(canvas: HTMLCanvasElement, pixelsMax: number): void {
  const scale = Math.min(devicePixelRatio, Math.sqrt(pixelsMax / (innerWidth * innerHeight)));
  // Video encoders want even sides.
  const side = (length: number): number => Math.max(2, 2 * Math.round((length * scale) / 2));
  if (canvas.width !== side(innerWidth)) canvas.width = side(innerWidth);
  if (canvas.height !== side(innerHeight)) canvas.height = side(innerHeight);
}

export type Pen = CanvasRenderingContext2D;

export function fillCircle(pen: Pen, x: number, y: number, radius: number): void {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fill();
}

export function strokeCircle(pen: Pen, x: number, y: number, radius: number): void {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.stroke();
}

/** From the middle outward, with the colours evenly spaced. */
export function radial(pen: Pen, x: number, y: number, radius: number, colours: string[]): CanvasGradient {
  const gradient = pen.createRadialGradient(x, y, 0, x, y, radius);
  colours.forEach((colour, i) => gradient.addColorStop(i / (colours.length - 1), colour));
  return gradient;
}

/** It hangs from the top of the picture. */
export function drawLantern(pen: Pen, x: number, y: number, radius: number): void {
  pen.fillStyle = radial(pen, x, y, radius * 2.6, ['#ff7a3399', '#ff7a3333', '#ff7a3300']);
  fillCircle(pen, x, y, radius * 2.6);
  pen.fillStyle = '#f0c35c';
  pen.fillRect(x - radius * 0.03, 0, radius * 0.06, y + radius * 1.5);
  pen.fillRect(x - radius * 0.08, y + radius * 1.3, radius * 0.16, radius * 0.8);
  pen.fillRect(x - radius * 0.32, y - radius, radius * 0.64, radius * 2);
  for (const [width, colour] of [[1, '#d5301f'], [0.68, '#ee4f28'], [0.3, '#ff8a3c']] as const) {
    pen.fillStyle = colour;
    pen.beginPath();
    pen.ellipse(x, y, radius * width, radius * 0.84, 0, 0, 2 * Math.PI);
    pen.fill();
  }
}

export function fillNight(pen: Pen): void {
  const { width, height } = pen.canvas;
  const sky = pen.createLinearGradient(0, 0, 0, height);
  ['#090e28', '#241a4a', '#5c1c38'].forEach((colour, i) => sky.addColorStop(i / 2, colour));
  pen.fillStyle = sky;
  pen.fillRect(0, 0, width, height);
}
