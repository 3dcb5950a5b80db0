/** Format 1 is frozen in docs/vectors. If this fails, published records no longer verify: mend the code, not the files. */
import { createReadStream, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { createEngine } from "@ostrakon/crypto-lib/engine";
import { ceremonyFingerprint } from "@ostrakon/protocol";
import { auditRecord, recordSource } from "@ostrakon/protocol/verification";
import { root } from "../support/command.js";
import { FORMAT_FUNCTIONS } from "../support/format-functions.js";

const folder = join(root, "docs/vectors");
const [pairs, records] = ["pairs.json", "records.json"].map((name) =>
  JSON.parse(readFileSync(join(folder, name), "utf8")),
);

const engine = await createEngine({ threads: 0 });
afterAll(() => engine.close());

test("every published vector is tested", () => {
  expect(Object.keys(pairs)).toEqual(Object.keys(FORMAT_FUNCTIONS));
  const files = readdirSync(folder).filter((name) => name.endsWith(".jsonl"));
  expect(Object.keys(records).sort()).toEqual(files.sort());
});

describe("format 1", () => {
  test.each(Object.keys(pairs))("%s gives the published outputs", (name) => {
    expect(pairs[name].map(({ input }) => ({ input, output: FORMAT_FUNCTIONS[name](input) }))).toEqual(pairs[name]);
  });

  test.each(Object.keys(records))("%s verifies, with the published counts and fingerprints", async (name) => {
    const source = recordSource(() => createReadStream(join(folder, name)));
    const { verdict, board } = await auditRecord(engine, source, {});
    expect(verdict).toMatchObject({ valid: true });
    const { fingerprint, closedBoard, turnout, counts } = verdict;
    const found = { fingerprint, ceremonyFingerprint: ceremonyFingerprint(board.state), closedBoard, turnout, counts };
    expect(found).toEqual(records[name]);
  });
});
