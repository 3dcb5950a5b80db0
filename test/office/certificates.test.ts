/** An election of certificate holders, through the officer's commands. */
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { cardOf } from "@ostrakon/guardian";
import { describeInputProblem, readElectionIn } from "@ostrakon/office";
import { credentialOfIdentity, readLink } from "@ostrakon/protocol";
import { ballotBy, organisation } from "../support/certificates.js";
import { ostrakonInProcess, root } from "../support/command.js";
import { EXAMPLE, startStage } from "../support/election.js";
import { guardianInMemory, joinElection } from "../support/guardians.js";
import { foundOffice, listOf, openOffice, problem } from "../support/office.js";
import { takeAllShortcuts } from "../support/shortcuts.js";
import { startSmtp } from "../support/smtp.js";

beforeAll(takeAllShortcuts);

const org = organisation();
const folder = org.ssl.path;
const write = (name, content) => writeFileSync(join(folder, name), content);
const read = (name) => readFileSync(join(folder, name), "utf8");
const HEAD = `title: Members' vote
timezone: UTC
opens: 2020-01-01 09:00
closes: 2999-01-01 17:00
guardians: 1
contests:
  - { id: motion, type: yes-no, title: Do you agree? }
`;

let stage;
beforeAll(async () => {
  stage = await startStage("certificates at the office");
  mkdirSync(join(folder, "files"));
  write("files/ca.der", org.root.der);
  write("files/both.pem", org.root.pem + org.issuing.pem);
  write("files/ada.pem", org.member("ada").pem);
  write("files/long.pem", "x".repeat(2 ** 21));
});
afterAll(() => stage.stop().then(org.ssl.remove));

const readFile = (settings) => readElectionIn(join(folder, "files"), Buffer.from(`${HEAD}certificates: ${settings}`));

test.each([
  ["{ authority: none.pem, identity: email }", "authority: There is no file"],
  ["{ authority: ., identity: email }", "is not a file"],
  ["{ authority: long.pem, identity: email }", "more than 1048576 bytes"],
  [`{ authority: ${EXAMPLE}, identity: email }`, "is not a file of certificates"],
  ["{ authority: ada.pem, identity: email }", "CN=ada in ada.pem may not issue"],
  ["{ identity: email }", "authority: This is missing"],
  ["{ authority: ca.der }", "identity: Expected one of email, serial-number, uid or common-name"],
  ["{ authority: ca.der, identity: emial }", "Did you mean email?"],
  ["ca.der", "Expected settings"],
  ["{ authority: ca.der, identity: email }\nscheme: return-codes", "from a secret voting code"],
])("certificates: %s is one mistake", async (settings, words) => {
  const { problems } = await readFile(settings);
  expect(problems).toMatchObject([{ line: 8 }]);
  expect(describeInputProblem(problems[0])).toContain(words);
});

test("an election file takes several files, in DER and PEM, and each authority once", async () => {
  const { draft } = await readFile("{ authority: [ca.der, both.pem], identity: Serial Number }");
  expect(draft.credentials).toMatchObject([{ identity: "serial-number", authorities: { length: 2 } }]);
});

test("only an election with certificates loads node-forge", () => {
  const script = `
    import { readFileSync } from "node:fs";
    import { createRequire } from "node:module";
    import { readElectionIn } from "@ostrakon/office";
    import "@ostrakon/ballot-box";
    for (const more of ["", "certificates: { authority: ca.der, identity: uid }"]) {
      await readElectionIn(process.argv[1], Buffer.from(readFileSync(process.argv[2]) + more));
      console.log(Object.keys(createRequire(import.meta.url).cache).some((path) => path.includes("node-forge")));
    }`;
  const args = ["--input-type=module", "--eval", script, join(folder, "files"), EXAMPLE];
  expect(execFileSync(process.execPath, args, { cwd: root }).toString()).toBe("false\ntrue\n");
});

const quick = (identity) => ({
  ...org.draft(identity),
  trial: true,
  group: "electionguard3072",
  guardians: { count: 1, quorum: 1 },
});
const isOnRoll = async ({ manifest: { id, credentials } }, identity) =>
  (await stage.box.voter(id, credentialOfIdentity(id, credentials[0].identity, identity))) !== undefined;

test("an address can be corrected by import until the opening, and then only by replacing it", async () => {
  const officer = await foundOffice(stage, quick("email"));
  const take = (email) => officer.office.importVoters({ voters: listOf("bo", { id: "ada", email }) });
  const replace = (change) => officer.office.replaceVoter("ada", change);
  const known = () => Promise.all(["one", "two", "three"].map((name) => isOnRoll(officer, `${name}@example.org`)));
  await take("one@example.org");
  await take("two@example.org");
  await officer.office.open();
  expect((await take("three@example.org")).kept).toMatchObject([{ what: "address" }]);
  expect(await known()).toEqual([false, true, false]);

  await expect(replace({ email: "bo@example.org" })).rejects.toMatchObject(problem("address-used-before"));
  for (const change of Array(2).fill({ email: "three@example.org" })) await replace(change);
  expect(await known()).toEqual([false, false, true]);
  for (const email of ["two@example.org", "three@example.org"]) {
    const adding = officer.office.addVoter({ id: "twin", email }, { newPeople: true });
    await expect(adding).rejects.toMatchObject(problem("shared-identity", { id: "ada", otherId: "twin" }));
  }
  for (const change of Array(2).fill({ withhold: true })) await replace(change);
  expect(await known()).toEqual([false, false, false]);
  expect(await stage.box.changes(officer.manifest.id)).toHaveLength(3);
  const template = { subject: "Vote", text: "{code}" };
  await expect(officer.office.previewMail("invitation", { template })).rejects.toMatchObject(
    problem("template-has-code"),
  );
});

test("a draft can turn to certificates, whose holders can be corrected, removed and added again", async () => {
  const officer = await foundOffice(stage, { ...quick("email"), credentials: [{ kind: "code" }], maxWeight: 2 });
  const { office, manifest } = officer;
  await office.importVoters({ voters: listOf("ada", { id: "bo" }) });
  const { credentials } = quick("email");
  const updated = await office.update({ ...manifest, credentials }, { random: stage.context.random });
  expect(updated.warnings).toContainEqual({ code: "voters-do-not-fit", params: expect.objectContaining({ id: "bo" }) });
  await office.importVoters({ voters: listOf("ada", "bo") });
  await office.open();
  const isAdaOnRoll = () => isOnRoll({ manifest: { ...manifest, credentials } }, "ada@example.org");
  await office.correctVoter("ada", { weight: "2" });
  await office.removeVoter("ada");
  expect(await isAdaOnRoll()).toBe(false);
  const adding = (email) => office.addVoter({ id: "ada", email, weight: "1" });
  await expect(adding("other@example.org")).rejects.toMatchObject(problem("identity-not-readmitted"));
  await adding("ada@example.org");
  expect([await isAdaOnRoll(), await officer.standings()]).toEqual([true, ["waiting", "waiting"]]);
});

test("where the id identifies, it keeps its spelling, and the address may change", async () => {
  const officer = await openOffice(stage, quick("uid"), listOf({ id: "A 1", email: "old@example.org" }));
  await officer.office.importVoters({ voters: listOf({ id: "A1", email: "new@example.org" }) });
  expect([...(await officer.office.codeStatus()).voters]).toMatchObject([
    { id: "A 1", email: "new@example.org", standing: "waiting" },
  ]);
  expect(await isOnRoll(officer, "a 1")).toBe(true);
});

async function run(line, status = 0) {
  const env = { OSTRAKON_OPERATOR_TOKEN: stage.operatorToken, OSTRAKON_PASSWORD: "the backup's password" };
  const result = await ostrakonInProcess(line.split(" "), env, folder);
  const said = result.stdout + result.stderr;
  expect(result.status, `${line}\n${said}`).toBe(status);
  return said;
}

test("it goes from a list of members to a verified result", async () => {
  const settings =
    "group: electionguard3072\nmax-weight: 5\nminimum-ballots: 1\ncertificates:\n  authority: ca.der\n  identity: email\n";
  write("files/election.yaml", HEAD + settings);
  write("members.csv", "id,email,weight\n1,Ada@example.org,5\n2,bo@example.org,2\n3,cy@example.org,1\n");
  const checked = await run("election check files/election.yaml --voters 0");
  expect(checked).toMatch(/show who voted[^]*CN=Example Root,O=Example is valid only until .* before voting closes/);
  const fingerprint = org.ssl.run("x509", "-in", org.root.file, "-noout", "-fingerprint", "-sha256").toString();
  expect(checked).toContain(fingerprint.replace(/.*=|:|\n/g, "").toLowerCase());

  const created = await run(`election create files/election.yaml --box ${stage.url}`);
  const invited = { link: /http\S+#team=\w+/.exec(created)[0] };
  const guardian = guardianInMemory(stage, await joinElection(stage, invited, "Guardian"));
  await run(`election appoint ${cardOf(guardian.identity)}`);
  await guardian.attend();
  await run("voters import members.csv");
  const [link] = /http\S+\/vote\/\S+/.exec(await run("election open"));
  await run("voters add di@example.org --weight 1");
  expect(await run("voters replace 3", 2)).toContain("no code to replace");
  expect(await run("voters replace 3 --withhold")).toContain("3 is shut out");

  const smtp = await startSmtp();
  const server = `--smtp ${smtp.url} --from office@example.org`;
  expect(await run(`codes mail ${server}`)).toContain("sent 3 of 3");
  await run("codes print sheets --all");
  await run("codes export links.csv --all");
  expect(read("sheets/sheets-001.html")).toContain("your certificate file");
  for (const text of [smtp.mails[0].text, read("links.csv")]) expect(text).toContain(link);
  for (const text of [smtp.mails[0].text, read("links.csv"), read("sheets/sheets-001.html")])
    expect(text).not.toMatch(/voting code|code=|undefined|,code,|(\w{5}-){4}/i);

  const { manifest } = await stage.box.status(readLink(link).electionId);
  async function vote(name, answer) {
    const key = org.keyOf(manifest, `${name}@example.org`, org.member(name));
    return stage.box.send(manifest, await ballotBy(stage, manifest, key, { motion: [answer] }));
  }
  await vote("ada", "no");
  await vote("ada", "yes");
  await vote("di", "no");
  expect(await vote("cy", "no")).toMatchObject({ reason: "unknown-credential" });
  await run(`codes remind ${server}`);
  expect(smtp.mails.slice(3).map(({ recipients }) => recipients)).toEqual([["bo@example.org"]]);
  await smtp.stop();

  await run("election backup office.backup");
  await run("election restore office.backup --office again");
  expect(await run("election status --office again")).toContain(link);
  await run("election close --early");
  await guardian.attend();
  expect(await run("election export record")).toContain("shows who did");
  const verdict = JSON.parse(await run(`verify record --json --fingerprint ${readLink(link).fingerprint}`));
  expect(verdict).toMatchObject({ valid: true, counts: { motion: { yes: 5, no: 1 } } });

  expect(await run("rehearse files/election.yaml --ballots 1 --out trial")).toMatch(/matches[^]*voting codes instead/);
});
