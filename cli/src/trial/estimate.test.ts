import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { bytesOfEntry, listEntries } from "../reports/estimate.js";

test.for(["homomorphic-electionguard4096", "homomorphic-ristretto255", "mixed-ffdhe2048", "return-codes-ffdhe2048"])(
  "the formula gives the longest entry of each kind in the record %s within 5 percent",
  (name) => {
    const record = readFileSync(new URL(`../../../docs/vectors/${name}.jsonl`, import.meta.url), "utf8");
    const lines = record.trim().split("\n");
    const manifest = JSON.parse(lines[0]).body;
    const longest = new Map(lines.sort((a, b) => a.length - b.length).map((line) => [JSON.parse(line).kind, line]));
    // Most elections are not extended, and these records were made without a box that serves pages.
    longest.delete("extension");
    const expected = Object.entries(listEntries(manifest, 1)).filter(
      ([kind, [count]]) => count > 0 && kind !== "pages",
    );
    expect([...longest.keys()].sort()).toEqual(expected.map(([kind]) => kind).sort());

    for (const [kind, line] of longest) {
      const { added, rows, factors } = JSON.parse(line).body;
      const [, cost] = listEntries(manifest, (added ?? rows ?? factors)?.length ?? 1)[kind];
      expect.soft(Math.abs(bytesOfEntry(manifest, cost) / Buffer.byteLength(line) - 1), kind).toBeLessThan(0.05);
    }
  },
);
