/** The formats are frozen in docs/vectors. If this fails, published records no longer verify: mend the code, not the files. */
import { createReadStream, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { createEngine } from "@ostrakon/crypto-lib/engine";
import { ceremonyFingerprint } from "@ostrakon/protocol";
import { auditRecord, recordSource } from "@ostrakon/protocol/verification";
import { root } from "../support/command.js";
import { FORMAT_2_FUNCTIONS } from "../support/format-2-functions.js";
import { FORMAT_FUNCTIONS } from "../support/format-functions.js";

const engine = await createEngine({ threads: 0 });
afterAll(() => engine.close());

describe.for([
  [1, "docs/vectors", FORMAT_FUNCTIONS],
  [2, "docs/vectors/format-2", FORMAT_2_FUNCTIONS],
])("format %i", ([format, path, functions]) => {
  const folder = join(root, path);
  const [pairs, records] = ["pairs.json", "records.json"].map((name) =>
    JSON.parse(readFileSync(join(folder, name), "utf8")),
  );

  test("every published vector is tested", () => {
    expect(Object.keys(pairs)).toEqual(Object.keys(functions));
    const files = readdirSync(folder).filter((name) => name.endsWith(".jsonl"));
    expect(Object.keys(records).sort()).toEqual(files.sort());
  });

  test.each(Object.keys(pairs))("%s gives the published outputs", async (name) => {
    for (const { input, output } of pairs[name]) expect(await functions[name](input, engine)).toEqual(output);
  });

  test.each(Object.keys(records))("%s verifies, with the published result and fingerprints", async (name) => {
    const source = recordSource(() => createReadStream(join(folder, name)));
    const { verdict, board } = await auditRecord(engine, source, {});
    expect(verdict).toMatchObject({ valid: true, manifest: { format } });
    const found = { ...verdict, ceremonyFingerprint: ceremonyFingerprint(board.state) };
    for (const [field, published] of Object.entries(records[name])) expect(found[field]).toEqual(published);
  });
});
