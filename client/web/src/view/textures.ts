/** Decodes a PNG, JPEG or WebP file to RGBA at the given size; null if it is damaged. */
export async function decodeTexture(
  file: Blob,
  width: number,
  height: number,
): Promise<Uint8ClampedArray | null> {
  const canvas = document.createElement('canvas');
  canvas.width = width;
  canvas.height = height;
  try {
    const bitmap = await createImageBitmap(file, { colorSpaceConversion: 'none' });
    const pen = canvas.getContext('2d', { willReadFrequently: true });
    if (!pen) return null;
    pen.imageSmoothingQuality = 'high';
    pen.drawImage(bitmap, 0, 0, width, height);
    bitmap.close();
    return pen.getImageData(0, 0, width, height).data;
  } catch {
    return null;
  } finally {
    canvas.width = 0; // Safari counts a canvas's memory until it is collected
  }
}
