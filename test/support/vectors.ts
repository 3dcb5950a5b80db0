import { readFileSync } from "node:fs";
import { join } from "node:path";

/** The folder of outside test data. Tests that need it are skipped without it. */
export const vectorsFolder = process.env.OSTRAKON_VECTORS;

export const readVectors = (name) => JSON.parse(readFileSync(join(vectorsFolder, name), "utf8"));

export const fromHex = (text) => (text.startsWith("-") ? -BigInt(`0x${text.slice(1)}`) : BigInt(`0x${text}`));
