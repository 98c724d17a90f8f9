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
