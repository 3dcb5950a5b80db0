/** A stolen certificate, from the opening to the result, through the officer's commands. */
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { ballotBy, NAMES_A_LIST, organisation } from "../support/certificates.js";
import { ostrakonInProcess } from "../support/command.js";
import { startStage } from "../support/election.js";
import { foundOffice, listOf } from "../support/office.js";
import { AUTHORITY } from "../support/openssl.js";

const org = organisation();
const { ssl } = org;

let stage;
beforeAll(async () => (stage = await startStage("revocation commands")));
afterAll(() => stage.stop().then(ssl.remove));

test("the thief's ballot is annulled, and the voter's own counts", async () => {
  const top = ssl.issue("Top", { extensions: [...AUTHORITY, NAMES_A_LIST] });
  const by = ssl.issue("Members", { by: top, extensions: AUTHORITY });
  const { office, folder, manifest, attend } = await foundOffice(stage, { ...org.draftUnder(top), trial: true });
  await office.importVoters({ voters: listOf("ada") });
  async function run(...args) {
    const { stdout, stderr } = await ostrakonInProcess(["election", ...args, "--office", folder], {}, ssl.path);
    return (stdout + stderr).replace(/\s+/g, " ");
  }
  async function cast(certificate, answer) {
    const key = org.keyOf(manifest, "ada@example.org", certificate, [by]);
    return stage.box.send(manifest, await ballotBy(stage, manifest, key, { statutes: [answer], board: ["bo"] }));
  }
  const listBy = (...args) => join(ssl.path, ssl.save(ssl.revocationList(...args).pem));

  expect(await run("open")).toMatch(/Download it from http:\/\/example.org\/ca.crl.*election revocations/);
  expect(await run("revocations", listBy(top))).toContain("Authority: CN=Top");
  await run("open");
  const stolen = org.member("ada", { by });
  expect(await cast(stolen, "no")).toMatchObject({ accepted: true });

  const list = listBy(by, [[stolen, "keyCompromise"]], { number: 4 });
  expect(await run("revocations", list)).toContain("--certificates");
  expect(await run("revocations", list, "--certificates", by.file)).toMatch(/Number: 4 .* 1 ballot was annulled/);
  expect(await cast(stolen, "no")).toMatchObject({ reason: "revoked-certificate" });
  await cast(org.member("ada", { by }), "yes");
  await office.close({ early: true });
  expect(await attend()).toMatchObject({ statutes: { yes: 1, no: 0 } });
});
