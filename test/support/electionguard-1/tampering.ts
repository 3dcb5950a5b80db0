import { expect, test } from "vitest";
import { g, p, q } from "./arithmetic.js";
import { startVerifier } from "./files.js";
import { writeRecord } from "./record.js";

const honest = writeRecord();

/** Another member of the group, another exponent, and a number in range that is no member. */
export const shifted = (element) => (element * g) % p;
export const next = (exponent) => (exponent + 1n) % q;
export const foreign = (element) => p - element;

/** A record that was changed after it was written. `change` gets the file, and the whole record. */
export const edited = (file, change) => ({
  file,
  make() {
    const record = structuredClone(honest);
    change(record[file], record);
    return record;
  },
});

/** Changes one value, given by keys with dots between them. */
export const changed = (file, path, change) =>
  edited(file, (json) => {
    const keys = path.split(".");
    const last = keys.pop();
    const parent = keys.reduce((node, key) => node[key], json);
    parent[last] = typeof change === "function" ? change(parent[last]) : change;
  });

/** A record whose writer cheated, and hashed and proved all else to fit. The fault is expected in `file`. */
export const written = (file, plan) => ({ file, make: () => writeRecord(plan) });
export const cheated = (file, cheats) => written(file, { cheats });

/** Spoils one equation of a proof, and leaves its challenge and its other equations right. */
export const badCommitment = (file, stage, i) => cheated(file, { [stage]: (all) => (all[i] = shifted(all[i])) });

/** The equations hold, for a challenge that the prover chose. */
export const chosenChallenge = (file, stage) => cheated(file, { [stage]: (json) => (json.c = next(json.c)) });

/** Gives a function that declares a step's tests, each as its name, its reason, and a tampered record. */
export async function refusals() {
  const { verify } = await startVerifier();
  return (step, cases) => {
    for (const [name, reason, { file, make }] of cases) {
      test(`step ${step} refuses ${name}`, async () => {
        const verdict = await verify(make());
        expect(verdict).toMatchObject({ valid: false, file, step, reason });
        expect(verdict.message).toContain(`${file}, step ${step}: `);
      });
    }
  };
}
