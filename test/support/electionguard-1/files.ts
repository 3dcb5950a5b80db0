import { createHash } from "node:crypto";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { afterAll } from "vitest";
import { createEngine } from "@ostrakon/crypto-lib/engine";
import { verifyRecord } from "../../../election/observer/src/electionguard-1/index.js";
import { hex } from "./arithmetic.js";

export const jsonOf = (value, { number = hex, indent = 0 } = {}) =>
  JSON.stringify(value, (_, item) => (typeof item === "bigint" ? number(item) : item), indent);

/** Texts and bytes in a record stand for a file as it is. */
const bytesOf = (file) => Buffer.from(typeof file === "string" || file instanceof Uint8Array ? file : jsonOf(file));

export const inMemory = (record) => ({
  list: async (folder) =>
    Object.keys(record).flatMap((path) => (path.startsWith(`${folder}/`) ? [path.slice(folder.length + 1)] : [])),
  read: async (path) => (Object.hasOwn(record, path) ? bytesOf(record[path]) : "missing"),
});

export function saveRecord(record, folder) {
  for (const [path, file] of Object.entries(record)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), bytesOf(file));
  }
  return folder;
}

/** Verifies records in memory. Its engine remembers batches, since a tampered record repeats most of the honest one's. */
export async function startVerifier() {
  const real = await createEngine({ threads: 0 });
  afterAll(() => real.close());
  const answers = new Map();
  const engine = {
    threads: 1,
    multiExp(group, products, options) {
      const batch = jsonOf([products, options.untrusted], { number: (value) => value.toString(16) });
      const key = createHash("sha256").update(batch).digest("hex");
      if (!answers.has(key)) answers.set(key, real.multiExp(group, products, { ...options, signal: undefined }));
      return answers.get(key);
    },
  };
  return { engine, verify: (record) => verifyRecord(engine, inMemory(record)) };
}
