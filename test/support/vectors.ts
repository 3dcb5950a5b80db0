import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";

/**
 * The folder of outside test data. Without it the tests that need it are skipped, unless `OSTRAKON_REQUIRE_VECTORS` is set.
 * With it none is skipped, so a missing file fails.
 */
export const vectorsFolder = process.env.OSTRAKON_VECTORS;

if (!vectorsFolder && process.env.OSTRAKON_REQUIRE_VECTORS)
  throw new Error("OSTRAKON_REQUIRE_VECTORS is set, but OSTRAKON_VECTORS names no folder of outside test data.");
if (vectorsFolder && !statSync(vectorsFolder, { throwIfNoEntry: false })?.isDirectory())
  throw new Error(`OSTRAKON_VECTORS names ${vectorsFolder}, which is not a folder.`);

export const readVectors = (name) => JSON.parse(readFileSync(join(vectorsFolder, name), "utf8"));

export const fromHex = (text) => (text.startsWith("-") ? -BigInt(`0x${text.slice(1)}`) : BigInt(`0x${text}`));
