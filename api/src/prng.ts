/**
 * Fortuna's generator, for a stream of bytes from a seed of your own.
 *
 * @module ostrakon/prng
 */
export { FortunaGenerator } from "@ostrakon/prng";
