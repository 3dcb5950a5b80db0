/** Hashes as people read and copy them. */

/** Puts a hash into groups of four digits, to be read aloud. */
export const formatHash = (hash: string): string => hash.replace(/.{4}(?!$)/g, "$& ");

/** A tracker or a fingerprint as people copy it: in either case, and with spaces or dashes. */
export function readHash(typed: string): string | undefined {
  const digits = typed.replace(/[\s\p{Pd}\p{Cf}:]/gu, "").toLowerCase();
  return /^[0-9a-f]{64}$/.test(digits) ? digits : undefined;
}
