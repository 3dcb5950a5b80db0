import { createRandom, FortunaGenerator } from "@ostrakon/prng";

/** The same numbers on every run. */
export function seededRandom(seed) {
  const generator = new FortunaGenerator();
  generator.reseed(new TextEncoder().encode(seed));
  return createRandom(generator);
}
