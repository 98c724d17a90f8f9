/** A phone or a tablet. */
export const handheld = matchMedia('(pointer: coarse)').matches;
