import { execFileSync } from "node:child_process";
import { X509Certificate } from "node:crypto";
import { mkdirSync, readFileSync, symlinkSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { zipSync } from "fflate";
import { afterAll, describe, expect, test } from "vitest";
import { readElectionFile } from "@ostrakon/office";
import { root, scratchFolder } from "../support/command.js";
import { cappedProcess } from "./capped.js";

const folder = scratchFolder();
const capped = cappedProcess();
afterAll(() => {
  capped.stop();
  folder.remove();
});

let files = 0;
const newPath = () => join(folder.path, String(files++));
function saved(content) {
  const path = newPath();
  writeFileSync(path, content);
  return path;
}
function sparse() {
  const path = saved("");
  truncateSync(path, 2 ** 32);
  return path;
}
function pipe() {
  const path = newPath();
  execFileSync("mkfifo", [path]);
  return path;
}
function folderWith(name, target) {
  const path = newPath();
  mkdirSync(path);
  symlinkSync(target, join(path, name));
  return path;
}
const times = (count, text) => Array.from({ length: count }, (_, i) => text(i)).join("");
const example = readFileSync(join(root, "examples/board-election.yaml"), "utf8");
const naming = (authority) => saved(`${example}\ncertificates: { authority: ${authority}, identity: email }\n`);

const workbook = (xml) => saved(zipSync({ "xl/workbook.xml": Buffer.from(xml) }));

const election = async (from, file) => (await from("cli/dist/files/election-file")).loadElectionFile(file);
const list = async (from, file) => (await from("cli/dist/files/voter-list")).loadVoterList(file, {});
const receipt = async (from, file) => (await from("cli/dist/files/record")).loadReceipt(file);
const password = async (from, file) => (await from("cli/dist/terminal/prompts")).readPassword(file);
const token = async (from, file) => (await from("cli/dist/files/token-file")).readTokenFile(file);
const dataFolder = async (from, path) => (await from("cli/dist/servers/data-folder")).ensureOperatorToken(path);
const key = async (from, file) => (await from("cli/dist/commands/guardian")).attend({ key: file });
const template = async (from, file) => (await from("cli/dist/files/template-file")).loadTemplate(file);
const tls = async (from, file) =>
  (await from("cli/dist/servers/serving")).serviceOptions("test", { host: "127.0.0.1", tlsCert: file, tlsKey: file });
const backup = async (from, file) =>
  (await from("cli/dist/files/backup")).withBackup(file, async (readLines) => {
    for await (const line of readLines()) JSON.parse(line);
  });
const record = async (from, file) => {
  const { auditRecord } = await from("election/protocol/dist/verification");
  const { UsageError } = await from("cli/dist/errors");
  const source = await (await from("cli/dist/files/record")).openRecord(file, () => undefined);
  // No entry gets far enough to need an engine.
  const { verdict } = await auditRecord({}, source, {});
  if (!verdict.valid) throw new UsageError(JSON.stringify(verdict));
};
const notes = async (from, [keyFile, content]) => {
  const identity = { seed: "0".repeat(64), election: "0".repeat(32) };
  const { notesName } = await from("election/guardian/dist/index");
  (await from("node:fs")).symlinkSync(content, `${keyFile}/../${notesName(identity)}.notes`);
  return (await from("cli/dist/guardian/notes-file")).withNotesFile(keyFile, identity, (store) => store.read());
};
const besideKey = (content) => {
  const path = newPath();
  mkdirSync(join(path, "key"), { recursive: true });
  return [join(path, "key"), content];
};

async function expectRefusal(reader, input, words) {
  const outcome = await capped.run(reader, input);
  expect(outcome).toEqual({ refusal: expect.stringMatching(words) });
  expect(outcome.refusal).not.toContain("    at ");
}

describe.skipIf(process.platform === "win32").each([
  ["an election file", election, "at most 2 MiB"],
  ["an authority's file", election, "1 MiB|1048576", naming],
  ["a voter list", list, "at most 200 MiB"],
  ["a template", template, "at most 64 KiB"],
  ["a token file", token, "at most 64 KiB"],
  ["a server's own token", dataFolder, "at most 64 KiB", (file) => folderWith("operator-token", file)],
  ["a password file", password, "at most 64 KiB"],
  ["a TLS file", tls, "at most 1 MiB"],
  ["a key file", key, "at most 64 KiB"],
  ["a guardian's notes", notes, "at most 64 MiB", besideKey],
  ["a receipt", receipt, "far larger than a receipt"],
  ["a record", record, "longer than 33554432 characters"],
  ["a backup", backup, "a line is too long"],
])("%s", (_name, reader, tooLarge, given = (file) => file) => {
  test("of 4 GiB is refused", () => expectRefusal(reader, given(sparse()), tooLarge));
  test("that is a device or a pipe is refused", async () => {
    for (const file of ["/dev/zero", pipe()]) await expectRefusal(reader, given(file), "pipe or a device|not a file");
  });
});

const DEEP = () => saved("[".repeat(8e6) + "]".repeat(8e6));
const WIDE = () => saved(`[${"{},".repeat(5e6)}{}]`);

test.each([
  ["YAML in brackets", election, () => saved(`a: ${"[".repeat(2e6)}`), "32 levels"],
  ["YAML in dashes", election, () => saved("- ".repeat(1e6)), "32 levels"],
  ["YAML with many keys", election, () => saved(times(90_000, (i) => `k${i}: v\n`)), "5,000 items"],
  ["YAML with many lines", election, () => saved("\n".repeat(2e6)), "100,000 lines"],
  ["YAML with many values", election, () => saved(`- [${"a,".repeat(4000)}]\n`.repeat(200)), "250,000 texts"],
  ["YAML with many aliases", election, () => saved(times(40_000, (i) => `- &a${i} x\n- *a${i}\n`)), "1,000 aliases"],
  ["aliases of a long text", election, () => saved(`a: &a ${"x".repeat(1e6)}\nb: [${"*a,".repeat(98)}]`), "too far"],
  [
    "aliases of aliases",
    election,
    () => saved(`a0: &a0 x\n${times(20, (i) => `a${i + 1}: &a${i + 1} [${`*a${i},`.repeat(9)}]\n`)}`),
    "too far",
  ],
  ["many authorities", election, () => naming(`[${"a,".repeat(4000)}]`), "at most 8"],
  ["a deep list in JSON", list, () => saved(`[{"a":${"[".repeat(4e4)}${"]".repeat(4e4)}}]`), "32 levels"],
  ["an endlessly deep list in JSON", list, () => saved(`[{"a":${"[".repeat(1e7)}`), "100,000 characters"],
  ["a huge voter in JSON", list, () => saved(`[{"a":[${"{},".repeat(5e6)}1]}]`), "100,000 characters"],
  ["a list of many rows", list, () => saved("a\n".repeat(5e6)), "1,048,576 rows"],
  ["a deep workbook", list, () => workbook("<ab>".repeat(100_000)), "32 levels"],
  ["a deep entry", record, DEEP, "nested more than 12"],
  ["a wide entry", record, WIDE, "200000 values"],
  ["a blank record", record, () => saved("\n".repeat(2e6)), "lines in a row are blank"],
  ["a deep backup", backup, DEEP, "nested more than 12"],
  ["wide notes", notes, () => besideKey(WIDE()), "200000 values"],
  ["a deep receipt", receipt, () => saved("[".repeat(30_000) + "]".repeat(30_000)), "not a receipt"],
  ["a deep key file", key, () => saved("[".repeat(30_000) + "]".repeat(30_000)), "not a guardian's key file"],
])("%s is refused", (_name, reader, input, words) => expectRefusal(reader, input(), words));

test("a password in Windows-1252 is refused, and not misread", () =>
  expectRefusal(password, saved(Buffer.from("grüne Äpfel", "latin1")), "Save it as UTF-8"));

test("an authority's PEM file may be in UTF-16", async () => {
  const options = ["-subj", "/CN=Root", "-addext", "keyUsage=keyCertSign", "-nodes", "-keyout", newPath()];
  const pem = execFileSync("openssl", ["req", "-x509", "-newkey", "rsa:2048", ...options], { stdio: "pipe" });
  const { value } = await capped.run(election, naming(saved(Buffer.from(`\ufeff${pem}`, "utf16le"))));
  expect(value.draft.credentials[0].authorities).toEqual([new X509Certificate(pem).raw.toString("hex")]);
});

test("the most options, with names and descriptions in five languages, are within the limits", () => {
  const texts = (text) => `{ ${["en", "de", "fr", "es", "ar"].map((tag) => `${tag}: ${text}`).join(", ")} }`;
  const options = times(
    1000,
    (i) => `      - id: o${i}\n        name: ${texts(`N${i}`)}\n        description: ${texts("D")}\n`,
  );
  const head =
    "title: T\nlanguages: [en, de, fr, es, ar]\ntimezone: UTC\nopens: 2027-03-01 09:00\ncloses: 2027-03-08 17:00";
  const contest = `contests:\n  - id: c\n    title: C\n    seats: 1\n    options:\n${options}`;
  const reading = readElectionFile(Buffer.from(`${head}\nguardians: { count: 1, quorum: 1 }\n${contest}`));
  expect(reading.problems).toBeUndefined();
  expect(reading.draft.contests[0].options).toHaveLength(1000);
});
