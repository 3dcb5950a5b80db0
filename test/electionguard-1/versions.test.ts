/** Records of other versions. Each has the marks of its version, on the files of a record that is otherwise honest. */
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { groups } from "@ostrakon/crypto-lib";
import { ostrakonInProcess, scratchFolder } from "../support/command.js";
import { hex } from "../support/electionguard-1/arithmetic.js";
import { jsonOf, saveRecord, startVerifier } from "../support/electionguard-1/files.js";
import { writeRecord } from "../support/electionguard-1/record.js";

const { verify } = await startVerifier();
const scratch = scratchFolder();
afterAll(scratch.remove);
const honest = writeRecord();
const { "context.json": context, "manifest.json": manifest, "constants.json": constants, ...rest } = honest;
const { coefficients } = honest["coefficients.json"];
const { p, g } = groups.electionguard4096;

const bareConstants = { "constants.json": jsonOf(constants, { number: String }).replace(/"(\d+)"/g, "$1") };
const wrappedContext = { "context.json": jsonOf(context).replace(/"[\dA-F]+"/g, '{"data":$&}') };
const listedCoefficients = { "coefficients.json": { coefficients: Object.values(coefficients) } };
const laterConstants = { "constants.json": { ...constants, large_prime: p, generator: g } };
const namedTally = { "tally.json": { tally_id: "t", name: "Town", contests: {} } };
const renamedKeys = {
  "guardians/guardian_g1.json": { guardian_id: "g1", sequence_order: 1, key: hex(g), coefficient_commitments: [] },
};

const OTHERS = {
  "0.95": ["0.95", { ...honest, ...bareConstants, ...wrappedContext, ...listedCoefficients }],
  "0.95 with a description": [
    "0.95",
    { ...rest, ...bareConstants, "description.json": manifest, "context.json": jsonOf(context, { number: String }) },
  ],
  "1.91": ["1.91", { ...honest, ...laterConstants, ...namedTally, ...renamedKeys }],
  "1.91 under the earlier prime": ["1.91", { ...honest, ...namedTally, ...renamedKeys }],
  "2.0": [
    "version 2",
    {
      ...laterConstants,
      "manifest.json": manifest,
      "election_config.json": { config_version: "v2.0" },
      "election_initialized.json": { joint_public_key: g },
      "encrypted_tally.json": {},
      "tally.json": {},
    },
  ],
};

test.each(Object.keys(OTHERS))("a record of %s is named as such", async (name) => {
  const [version, record] = OTHERS[name];
  expect(await verify(record)).toMatchObject({
    valid: false,
    reason: "unknown-format",
    message: expect.stringContaining(version),
  });
});

test.each([
  ["malformed", bareConstants],
  ["malformed", wrappedContext],
  ["wrong-constants", laterConstants],
  ["malformed", namedTally],
  ["malformed", renamedKeys],
])("one changed file is a fault, and no other version (%#)", async (reason, change) => {
  expect(await verify({ ...honest, ...change })).toMatchObject({ file: Object.keys(change)[0], reason });
});

test("stray files of another version neither spoil a record nor hide its fault", async () => {
  const strays = { "election_config.json": {}, "election_initialized.json": {} };
  expect(await verify({ ...honest, ...strays })).toMatchObject({ valid: true });
  const forged = { ...honest, ...strays, "context.json": { ...context, crypto_base_hash: 1n } };
  expect(await verify(forged)).toMatchObject({ reason: "wrong-base-hash" });
});

test("the command says that it did not check such a record, and exits with 2", async () => {
  const folder = saveRecord(OTHERS["1.91"][1], join(scratch.path, "later"));
  const { status, stdout } = await ostrakonInProcess(["verify", folder]);
  expect(stdout).toMatch(/^The record was NOT checked\. .*1\.91/);
  expect(stdout).not.toContain("NOT valid");
  expect(status).toBe(2);
});
