/**
 * The entropy sources of the Scytl voting client, with the bits credited for one sample. A source's number is its
 * position here. The estimates matter only where `getRandomValues` is missing, so they err low: what a server or a
 * bystander could know earns nothing, though it is still mixed in.
 */
export const ENTROPY_ESTIMATES = {
  getRandomValues: 256,
  browser: 0,
  date: 0,
  math: 0,
  mousemove: 2,
  mousedown: 2,
  mouseup: 1,
  wheel: 1,
  keydown: 1,
  keyup: 1,
  touchstart: 2,
  touchmove: 2,
  touchend: 1,
  gesturestart: 1,
  gesturechange: 1,
  gestureend: 1,
  devicemotion: 1,
  deviceorientation: 1,
  load: 1,
  request: 1,
} as const;

export type EntropySource = keyof typeof ENTROPY_ESTIMATES;

export const ENTROPY_SOURCES = Object.keys(ENTROPY_ESTIMATES) as readonly EntropySource[];
