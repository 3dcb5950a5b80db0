/** A record's folder, wherever it is kept. Paths are relative to it, and have `/` between their parts. */
export interface RecordFiles {
  /** The names in a subfolder, in any order. None if there is no such folder. */
  list(folder: string): Promise<readonly string[]>;
  /** A file's bytes. One of more than `maxBytes` need not be read. */
  read(path: string, maxBytes: number): Promise<Uint8Array | "missing" | "too-large">;
}

export const FILES = {
  constants: "constants.json",
  manifest: "manifest.json",
  context: "context.json",
  coefficients: "coefficients.json",
  encryptedTally: "encrypted_tally.json",
  tally: "tally.json",
} as const;

export const FOLDERS = {
  guardians: "guardians",
  devices: "encryption_devices",
  ballots: "submitted_ballots",
  spoiled: "spoiled_ballots",
} as const;

/** What file managers and archivers leave behind. */
export const isLitter = (name: string): boolean => /^(\.|(__MACOSX|Thumbs\.db|desktop\.ini)$)/i.test(name);

/**
 * Whether a folder with these names in it is meant as a 1.x record, even if parts are lost. The manifest and the
 * constants do not count, since version 2 and much else have files of those names.
 */
export function looksLikeRecord(names: readonly string[]): boolean {
  const telling = [FILES.context, FILES.coefficients, FILES.encryptedTally, FILES.tally, ...Object.values(FOLDERS)];
  return telling.filter((name) => names.includes(name)).length >= 2;
}
