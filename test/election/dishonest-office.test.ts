/** The office and the box work together to open one ballot, against honest guardians. */
import { afterAll, describe, expect, test } from "vitest";
import { BallotBox, openStore, restoreRecord, checkRecord } from "@ostrakon/ballot-box";
import { createMemoryNotes } from "@ostrakon/guardian";
import { credentialOf, signMessage } from "@ostrakon/protocol";
import { IN_MEMORY } from "@ostrakon/server-kit/database";
import { memoryFetch } from "@ostrakon/transport/memory";
import { linesOfBoard, sourceOf, startMemoryStage } from "../support/election.js";
import { closedAgain, rechain, signAsOffice } from "../support/forgery.js";
import { foundTeam } from "../support/teams.js";
import { SCHEMES, sealed, smallDraft } from "../support/voters.js";

const stage = await startMemoryStage("dishonest office", { codes: true });
afterAll(() => stage.stop());
const { box, boxKey, context } = stage;

const VOTES = [{ board: ["ada"] }, { board: ["bo"] }, { board: ["bo"] }];

/** A second box with the same key, which has this board. Gives a guardian's way to it, and what it has taken since. */
async function forkedBox(lines) {
  const store = await openStore(IN_MEMORY);
  await store.replaceSetting("key", JSON.stringify(boxKey));
  const record = await checkRecord(sourceOf(lines));
  await restoreRecord(store, record);
  const forked = await BallotBox.open({ engine: context.engine, store });
  async function kindsTaken() {
    const kinds = [];
    for await (const line of await forked.board(record.manifest.id, lines.length)) kinds.push(JSON.parse(line).kind);
    return kinds;
  }
  return { fetcher: memoryFetch({ [stage.url]: { box: forked, operatorToken: "" } }), kindsTaken };
}

describe("with one team", async () => {
  const { next } = await foundTeam(stage, smallDraft("homomorphic", { maxWeight: 3, weightedTotals: "always" }));

  /** A closed board, and a way to make others from it that are closed as well. */
  async function closedElection() {
    const { officer, guardians } = await next();
    await officer.vote(VOTES);
    await officer.close();
    const lines = await linesOfBoard(stage, { election: officer });
    const fork = (forge) => forkedBox(closedAgain(stage, officer.office, rechain(lines, boxKey, forge)));
    return { officer, guardians, lines, fork };
  }

  test("three boards that differ in one weight, one for each guardian, get attestations and no factor", async () => {
    const { officer, guardians, fork } = await closedElection();
    const withWeight = (weight) => (all) => {
      const roll = all.find(({ kind }) => kind === "roll");
      roll.body.added[0].weight = weight;
      signAsOffice(officer.office, roll);
    };
    const forks = await Promise.all([1, 2, 3].map((weight) => fork(withWeight(weight))));
    for (let visit = 0; visit < 2; visit++)
      for (const [i, { fetcher }] of forks.entries()) await guardians[i].attend({ fetcher });
    await expect(guardians[0].attend(forks[1])).rejects.toThrow("closed-board-changed");
    for (const { kindsTaken } of forks) expect(await kindsTaken()).toEqual(["attestation"]);
  });

  test("of two closes that differ in one ballot, only one is decrypted", async () => {
    const { officer, guardians, fork } = await closedElection();
    const shorter = await fork((all) => all.splice(-3, 1));
    const [ada, bo, cy] = guardians;
    await cy.attend(shorter);
    for (const guardian of [ada, bo, ada]) await guardian.attend();
    expect(await officer.verdict()).toMatchObject({ valid: true, turnout: 3 });
    for (const guardian of [ada, bo]) await expect(guardian.attend(shorter)).rejects.toThrow("closed-board-changed");
    await cy.attend(shorter);
    expect(await shorter.kindsTaken()).toEqual(["attestation"]);
  });

  test("a box that gives one close two times cannot split the guardians", async () => {
    const { officer, guardians, lines } = await closedElection();
    const later = new Date(Date.now() + 1000).toISOString();
    await guardians[0].attend(await forkedBox(rechain(lines, boxKey, (all) => (all.at(-1).time = later))));
    for (const i of [0, 1, 0]) await guardians[i].attend();
    expect(await officer.verdict()).toMatchObject({ valid: true });
  });

  test("a guardian without notes is told to ask the others, even if the box first has it deal again", async () => {
    const { guardians, lines } = await closedElection();
    const notes = createMemoryNotes();
    const beforeShares = lines.slice(
      0,
      lines.findIndex((line) => line.includes('"kind":"guardian-shares"')),
    );
    const early = await forkedBox(beforeShares);
    await guardians[0].attend({ ...early, notes });
    expect(await early.kindsTaken()).toEqual(["guardian-shares"]);
    let warnings;
    await guardians[0].attend({ notes, approve: async (review) => void ({ warnings } = review) });
    expect(warnings.at(-1).code).toBe("confirm-close-first");
  });

  test("a guardian who has seen the election cancelled takes no closed board of it", async () => {
    const { officer, guardians, lines } = await closedElection();
    const cancelled = rechain(lines.slice(0, -1), boxKey, (all) =>
      signAsOffice(officer.office, Object.assign(all.at(-1), { kind: "cancel" })),
    );
    expect(await guardians[0].attend(await forkedBox(cancelled))).toMatchObject({ stage: "cancelled" });
    await expect(guardians[0].attend()).rejects.toThrow("cancelled-board-closed");
  });
});

test.for(SCHEMES)("%s: a second election under the same team takes no ciphertext of the first", async (scheme) => {
  const { officer: first, next } = await foundTeam(stage, smallDraft(scheme));
  const [victim] = await first.vote([null]);
  const { election } = (await first.follow()).state;
  const { body } = await sealed(stage, { election }, victim, VOTES[0]);

  // The office makes every code, so it can even give the copy the same credential and salt.
  const { officer: second } = await next();
  const [puppet] = await second.vote([null]);
  const key = credentialOf(first.manifest.id, victim.code);
  const credential = { kind: "code", key: key.public, sheet: victim.issued?.forService.sheet };
  await second.office.publish("roll", { added: [{ credential, weight: 1, group: "all" }], replaced: [] });
  const { setup } = second.office;
  expect((await second.follow()).state.election.keys).toEqual(election.keys);
  for (const own of [key, credentialOf(second.manifest.id, puppet.code)]) {
    const copy = signMessage(setup, own, "ballot", { ...body, credential: own.public });
    expect(await box.send(second.manifest, copy)).toMatchObject({ reason: "invalid-proof" });
  }
});
