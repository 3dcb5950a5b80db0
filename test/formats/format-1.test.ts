/** Today's code reads what the first release wrote. */
import { readdirSync, readFileSync } from "node:fs";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { createEngine } from "@ostrakon/crypto-lib/engine";
import { openGuardian, openNotes, parseGuardianCard, readKeyFile, unlockKey } from "@ostrakon/guardian";
import { demandAccepted } from "@ostrakon/office";
import { checkElection, credentialOf, readLink, readVotingCode } from "@ostrakon/protocol";
import { checkBallot, readChallenge, verifyRecord } from "@ostrakon/protocol/verification";
import { demandAnswer, SentBallot } from "@ostrakon/transport";
import { BoxClient, CodeServiceClient } from "@ostrakon/transport/http";
import { withNotesFile } from "../../cli/dist/guardian/notes-file.js";
import { sourceOf } from "../support/election.js";
import { castWith } from "../support/office.js";
import { seededRandom } from "../support/seeded.js";
import { takeAllShortcuts } from "../support/shortcuts.js";
import { SCHEMES } from "../support/voters.js";
import { COUNTS, fixture, output, PASSWORD, serve, setClock } from "./fixtures.js";

beforeAll(takeAllShortcuts);

const engine = await createEngine({ threads: 0 });
const context = { engine, random: seededRandom("formats") };
afterAll(() => engine.close());

/** When the stored board was closed, which is within the voting period. */
const momentOf = ({ lines }) => lines.map((line) => JSON.parse(line)).find(({ kind }) => kind === "close").time;

const boardAt = async ({ boxUrl, manifest }) => (await fetch(`${boxUrl}/api/elections/${manifest.id}/board`)).text();

/** The one voter who has not voted does so, with the link and the codes of that day. */
async function voteLate(stored, box) {
  const sheet = stored.sheets().find(({ id }) => id === "di");
  demandAccepted(await castWith({ context, box }, sheet.link, { statutes: ["no"], board: ["bo", "cy"] }));
  const { id, codeService } = stored.manifest;
  if (!codeService) return;
  const service = new CodeServiceClient(codeService.url, fetch);
  const election = await checkElection(engine, await box.status(id));
  const sent = new SentBallot({ box, service }, election, credentialOf(id, readLink(sheet.link).code));
  const printed = (...columns) => columns.map((column) => sheet[column].replace(" ", ""));
  expect(demandAnswer(await sent.codes()).codes).toEqual([printed("statutes/no"), printed("board/bo", "board/cy")]);
  const { finalisationCode } = await sent.confirm(readVotingCode(sheet["confirmation code"]).code);
  expect([finalisationCode]).toEqual(printed("finalisation code"));
}

describe.each([...SCHEMES, "certificates"])("%s", (name) => {
  test("the record verifies a century later, with its receipt, and the verdict keeps its fields", async () => {
    const { path, text } = fixture(name);
    setClock("2126-01-01");
    const verdict = JSON.parse(await output("verify", path("record"), "--receipt", path("receipt.json"), "--json"));
    expect(verdict).toMatchObject({ valid: true, counts: COUNTS, receipts: [{ standing: "counts" }] });
    expect(verdict).toMatchObject(JSON.parse(text("verdict.json")));
  });

  test("the election file still describes that election", async () => {
    const { path, manifest } = fixture(name);
    const { election } = JSON.parse(await output("election", "check", path("election.yaml"), "--json"));
    const { minimumBallots, weightedTotals, ...inBothFormats } = election;
    expect([minimumBallots, weightedTotals]).toEqual([3, "covered"]);
    expect(manifest).toMatchObject(inBothFormats);
    expect(election.contests).toEqual(manifest.contests);
  });
});

describe.each(SCHEMES)("%s", (scheme) => {
  test("a box on the counted database serves the same record", async () => {
    const stored = fixture(scheme);
    await serve(stored, "counted/box");
    expect(await boardAt(stored)).toBe(stored.text("record/board.jsonl"));
  });

  test("the open election takes another vote, and is closed and counted by its office and its guardian", async () => {
    const stored = fixture(scheme);
    const { path, text } = stored;
    setClock(momentOf(stored));
    await serve(stored, "open/box", "open/code-service");
    const box = new BoxClient(stored.boxUrl, fetch);
    const office = (...args) => output(...args, "--office", path("open/office"));

    await office("codes", "export", path("again.csv"), "--all");
    expect(stored.sheets("again.csv")).toMatchObject(stored.sheets());
    await voteLate(stored, box);
    await office("election", "close", "--early");

    const keyFile = path("open/guardian/guardian-key.json");
    const identity = await unlockKey(await readKeyFile(readFileSync(keyFile)), PASSWORD);
    const said = [];
    const listeners = { onNews: (news) => said.push(news), onReport: ({ warnings }) => said.push(...warnings) };
    const visit = { context, box, identity, wait: false, approve: async () => true, onTask: () => undefined };
    const attendOnce = () =>
      withNotesFile(keyFile, identity, async (notes) =>
        (await openGuardian({ ...visit, ...listeners, notes })).attend(),
      );
    await attendOnce();
    await office("election", "tally");
    await attendOnce();
    expect(said.map(({ code }) => code)).toContain("sent-attestation");
    expect(JSON.stringify(said)).not.toMatch(/notes-lost|taken-back/);

    const counts = { statutes: { yes: 2, no: 2 }, board: { ada: 2, bo: 2, cy: 1 } };
    const lines = (await boardAt(stored)).trimEnd().split("\n");
    expect(await verifyRecord(engine, sourceOf(lines))).toMatchObject({ valid: true, counts });
    const [now, then] = [await office("election", "status", "--json"), text("status.json")].map((s) => JSON.parse(s));
    expect(now).toMatchObject({ id: then.id, fingerprint: then.fingerprint, phase: "counted", counts });
    expect(Object.keys(now)).toEqual(expect.arrayContaining(Object.keys(then)));

    // The notes from after the stored count still bind the guardian to that board.
    const [notes] = readdirSync(path("counted/guardian"));
    expect(openNotes(identity, text(`counted/guardian/${notes}`))).toMatchObject({ closedBoard: then.closedBoard });
  });

  test("the card names the guardian on the board, and the voter list the voters", async () => {
    const { path, text, lines, manifest, sheets } = fixture(scheme);
    const { keys, names } = lines.map((line) => JSON.parse(line)).find(({ kind }) => kind === "guardians").body;
    expect(parseGuardianCard(text("card.txt"), manifest.id)).toEqual({ key: keys[0], name: names[0] });
    const { voters } = JSON.parse(await output("voters", "check", path("voters.csv"), "--json"));
    expect(voters).toMatchObject(sheets().map(({ id, email, name }) => ({ id, email, name, weight: 1 })));
  });
});

test.each(["homomorphic", "mixed"])("%s: the check link shows its choices", async (scheme) => {
  const stored = fixture(scheme);
  await serve(stored, "open/box");
  const challenge = readChallenge(stored.text("check-link.txt").trim());
  const { contests } = await checkBallot(engine, new BoxClient(stored.boxUrl, fetch), challenge);
  expect(contests.map(({ answer }) => answer)).toEqual([["no"], ["bo", "cy"]]);
});

test("the three backups restore an election in which a voter can vote", async () => {
  const stored = fixture("return-codes");
  const { path, lines } = stored;
  setClock(momentOf(stored));
  for (const server of ["box", "code-service"]) {
    await output(server, "restore", path(`backups/${server}.backup`), "--data", path(server));
  }
  await serve(stored, "box", "code-service");
  const beforeClose = lines.findIndex((line) => JSON.parse(line).kind === "close");
  expect((await boardAt(stored)).trimEnd().split("\n")).toEqual(lines.slice(0, beforeClose));

  await output("election", "restore", path("backups/office.backup"), "--office", path("office"));
  await output("codes", "export", path("again.csv"), "--all", "--office", path("office"));
  expect(stored.sheets("again.csv")).toMatchObject(stored.sheets());
  await voteLate(stored, new BoxClient(stored.boxUrl, fetch));
});
