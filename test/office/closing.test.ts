/** The office stops the voting, has the code service's list posted, and signs one close. */
import { readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, afterEach, beforeAll, describe, expect, test } from "vitest";
import { credentialOf } from "@ostrakon/protocol";
import { SimulatedElection } from "@ostrakon/simulation";
import { httpTransport } from "@ostrakon/transport/http";
import { ballotOf, contestOf, exampleDraft, plainRoll, shuffledDraft, startMemoryStage } from "../support/election.js";
import { listOf, openOffice, problem } from "../support/office.js";
import { takeAllShortcuts } from "../support/shortcuts.js";
import { backDoorTo, setupOf } from "../support/simulation.js";

beforeAll(takeAllShortcuts);

const real = await startMemoryStage("office closing", { codes: true });
afterAll(() => real.stop());

/** Sees each request, with its body, and may answer in the server's place. */
let intercept;
afterEach(() => (intercept = undefined));
const route = (url, init) =>
  intercept?.(url, init.method === "POST" ? JSON.parse(init.body) : {}) || real.fetch(url, init);
const stage = { ...real, transport: httpTransport(route) };

const refusal = (message) => Response.json({ reason: "mismatch", message, detail: message }, { status: 422 });
const logInPage = () => new Response("Log in");
const ALONE = { guardians: { count: 1, quorum: 1 } };
const open = () =>
  openOffice(stage, exampleDraft({ trial: true, group: "electionguard3072", ...ALONE }), listOf("a", "b"));

test.each([
  ["refuses", () => refusal("It is stale."), "close-refused"],
  ["leaves unanswered", logInPage, "server-unavailable"],
])("a close that the box %s is the only message that the office sends from then on", async (_, answer, code) => {
  const { office } = await open();
  const closes = [];
  intercept = (url, message) => message.kind === "close" && closes.push(message) <= 2 && answer();
  await expect(office.close({ early: true })).rejects.toMatchObject(problem(code));
  expect(await office.overview()).toMatchObject({ state: "stopped", next: [{ kind: "close" }] });
  const deeds = [
    () => office.removeVoter("a"),
    () => office.giveNotice("Hello"),
    () => office.cancel(),
    () => office.extend("2999-01-01 10:00"),
  ];
  for (const deed of deeds) await expect(deed()).rejects.toMatchObject(problem("close-signed"));
  await expect(office.close({ acceptLoss: true })).rejects.toMatchObject(problem(code));
  expect(await office.close()).toMatchObject({ state: "closed" });
  expect(closes).toEqual(Array(3).fill(closes[0]));
});

test("the office does not close a board whose chain is broken, and can still remove a voter after the stop", async () => {
  const { office, folder } = await open();
  const file = join(folder, "record/board.jsonl");
  writeFileSync(file, readFileSync(file, "utf8").replace("Simulated guardian", "Simulated gardener"));
  await expect(office.close({ early: true })).rejects.toMatchObject(problem("board-unfit-to-close"));
  await expect(office.addVoter({ id: "c" })).rejects.toMatchObject(problem("voting-stopped"));
  await office.removeVoter("b");
  renameSync(join(folder, "record"), join(folder, "damaged"));
  expect(await office.close()).toMatchObject({ state: "closed", voters: 1 });
});

describe("with return codes", () => {
  const groups = ["all", "other"].map((id) => ({ id, contests: ["chair"] }));
  const draft = shuffledDraft("return-codes", {
    ...ALONE,
    ...ballotOf(contestOf("chair", 2, 1, 1)),
    voterGroups: groups,
  });
  const simulate = (size) => SimulatedElection.open(setupOf(stage), draft, plainRoll(size));
  const sheetSeedOf = ({ folder }) => backDoorTo(stage, folder)(({ signer }) => signer.sheetSeed);
  async function withNewSheet({ office }, { id }) {
    const [{ sheet, group }] = (await office.revealCodes({ voters: [id] })).voters;
    return { id, group, code: sheet.votingCode, sheet };
  }

  test("a new sheet takes the place of an unconfirmed ballot, and of a confirmed one only if that is voided", async () => {
    const simulated = await simulate(2);
    const { office, voters, manifest } = simulated;
    await simulated.send(voters[0], { chair: ["chair0"] });
    await simulated.vote(voters[1], { chair: ["chair0"] });
    intercept = (url) => url.endsWith("/erasures") && logInPage();
    const heard = [];
    const replaced = await office.replaceVoter(voters[0].id, {
      confirm: (consequences) => heard.push(...consequences),
    });
    expect(heard).toMatchObject([{ code: "will-replace", params: { ballot: "unconfirmed" } }]);
    expect(replaced).toMatchObject({ hadVoted: false, warnings: [{ code: "tables-not-erased" }, {}] });

    const erased = [];
    intercept = (url, { credentials }) => void (url.endsWith("/erasures") && erased.push(...credentials));
    await expect(office.replaceVoter(voters[1].id)).rejects.toMatchObject(problem("ballot-confirmed"));
    expect(await office.replaceVoter(voters[1].id, { void: true })).toMatchObject({ hadVoted: true, annulled: true });
    expect(erased.sort()).toEqual(voters.map(({ code }) => credentialOf(manifest.id, code).public).sort());

    await office.correctVoter(voters[0].id, { group: "other" });
    for (const voter of voters) await simulated.vote(await withNewSheet(simulated, voter), { chair: ["chair1"] });
    expect(await sheetSeedOf(simulated)).toBeDefined();
    expect(await simulated.count([1])).toEqual({ chair: { chair0: 0, chair1: 2 } });
    expect(await sheetSeedOf(simulated)).toBeUndefined();
  });

  test("cancelling ends the service, and erases the seed of the sheets", async () => {
    const simulated = await simulate(1);
    const ends = [];
    intercept = (url, body) => void (url.endsWith("/end") && ends.push(JSON.stringify(body)));
    expect((await simulated.office.cancel()).warnings).toEqual([]);
    expect(ends).toEqual([expect.stringContaining("cancel")]);
    expect(await sheetSeedOf(simulated)).toBeUndefined();
  });

  test("the list of confirmations is waived only if it cannot be put on the board", async () => {
    const [working, lost] = [await simulate(1), await simulate(1)];
    const deedsOf = async ({ manifest }) => (await stage.box.changes(manifest.id)).map(({ kind }) => kind);
    await working.office.close({ early: true, waiveConfirmations: true });
    expect(await deedsOf(working)).not.toContain("waiver");

    intercept = (_, { kind }) => kind === "confirmations" && refusal("The board lacks one.");
    await expect(lost.office.close({ early: true })).rejects.toMatchObject(problem("confirmations-refused"));
    intercept = (url) => url.startsWith(stage.codeService.url) && logInPage();
    await expect(lost.office.close()).rejects.toMatchObject(problem("confirmations-unavailable"));
    expect(await lost.office.overview()).toMatchObject({ state: "stopped" });
    const closed = await lost.office.close({ waiveConfirmations: true });
    expect(closed).toMatchObject({
      state: "closed",
      warnings: [{ code: "confirmations-waived" }, { code: "service-not-ended" }, {}],
    });
    expect(await deedsOf(lost)).toContain("waiver");
  });
});
