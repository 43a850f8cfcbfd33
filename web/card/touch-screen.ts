/** A finger is the main way to point, as on a phone or a tablet. */
export const hasTouchScreen = matchMedia("(pointer: coarse)").matches;
