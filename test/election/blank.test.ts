import { afterAll, expect, test } from "vitest";
import { credentialOf, signMessage } from "@ostrakon/protocol";
import { primesOf } from "@ostrakon/protocol/return-codes";
import { verifyRecord } from "@ostrakon/protocol/verification";
import { SentBallot } from "@ostrakon/transport";
import { ballotFrameOf } from "../../election/protocol/dist/ballot.js";
import { schemeOf } from "../../election/protocol/dist/schemes/schemes.js";
import { alteredBallot, alteredRows } from "../support/altered-client.js";
import { ballotOf, contestOf, exampleDraft, linesOfBoard, plainRoll, shuffledDraft } from "../support/election.js";
import { sourceOf, startMemoryStage } from "../support/election.js";
import { simulate } from "../support/simulation.js";
import { ALONE } from "../support/voting-links.js";

const stage = await startMemoryStage("blank", { codes: true });
afterAll(() => stage.stop());
const { context, box } = stage;

const plain = contestOf("c", 3, 2, 3);
const contest = { ...plain, options: [...plain.options, { id: "blank", name: { en: "Blank" }, blank: true }] };
const COUNTS = { c: { c0: 1, c1: 0, c2: 1, blank: 1 } };

/** Two voters vote honestly, and the others are left to cheat. */
async function open(draft) {
  const simulated = await simulate(stage, { ...draft, ...ALONE, ...ballotOf(contest) }, plainRoll(4));
  const [first, second, ...cheats] = simulated.voters;
  await expect(simulated.vote(first, { c: ["c0", "blank"] })).rejects.toMatchObject({ reason: "outside-limits" });
  await simulated.vote(first, { c: ["blank"] });
  await simulated.vote(second, { c: ["c0", "c2"] });
  async function verdict() {
    await simulated.count([1]);
    return verifyRecord(context.engine, sourceOf(await linesOfBoard(stage, simulated)));
  }
  return { election: simulated.election, cheats, verdict };
}

test("homomorphic: no proof passes for a blank beside another choice", async () => {
  const { election, cheats, verdict } = await open(exampleDraft({ group: "electionguard3072" }));
  const { manifest } = election;
  const key = credentialOf(manifest.id, cheats[0].code);
  const salt = "11".repeat(32);
  const unmarked = contest.options.map((option) => ({ ...option, blank: undefined }));
  for (const [belief, marks] of [
    // The right number of branches, as if the blank were an ordinary option.
    [{ options: unmarked }, [1, 0, 0, 1]],
    [{ options: unmarked }, [1, 1, 0, 1]],
    // The blank does not lower the minimum for other choices.
    [{ choose: { min: 1, max: 2 } }, [1, 0, 0, 0]],
  ]) {
    const lenient = { ...manifest, contests: [{ ...contest, ...belief }] };
    const frame = ballotFrameOf({ ...election, manifest: lenient }, "all", key.public, salt);
    const sealed = await (await schemeOf(manifest).prepare(context, frame, {})).seal([marks]);
    const message = signMessage(election, key, "ballot", { credential: key.public, salt, replaces: null, ...sealed });
    expect(await box.send(manifest, message)).toMatchObject({ accepted: false, reason: "outside-limits" });
  }
  expect(await verdict()).toMatchObject({ valid: true, counts: COUNTS, turnout: 2 });
});

test("mixed: a blank beside another choice, and too few choices, count for nothing", async () => {
  const { election, cheats, verdict } = await open(shuffledDraft("mixed"));
  const [c0, , , blank, first, second] = primesOf(election.manifest, contest);
  for (const [i, plaintext] of [c0 * blank * first, c0 * first * second].entries()) {
    const outcome = await box.send(election.manifest, await alteredBallot(context, election, cheats[i], [[plaintext]]));
    expect(outcome.accepted).toBe(true);
  }
  expect(await verdict()).toMatchObject({ valid: true, counts: COUNTS, invalid: [{}, {}] });
});

test("return-codes: a device that adds the blank gets the blank's code, and the ballot is invalid", async () => {
  const { election, cheats, verdict } = await open(shuffledDraft("return-codes"));
  const { manifest } = election;
  const [c0, c1, , blank] = primesOf(manifest, contest);
  const [voter] = cheats;
  const { message, ticket } = await alteredRows(context, election, voter, [[c0 * c1 * blank]], [c0, c1, blank]);
  await box.send(manifest, message);
  const sent = new SentBallot(
    { box, service: stage.codeService.client },
    election,
    credentialOf(manifest.id, voter.code),
  );
  const { sheet } = voter;
  const [forC0, forC1, , forBlank, forUnused] = sheet.returnCodes[0];
  // The voter looks for the code of an unused choice in the third place.
  expect(forBlank).not.toBe(forUnused);
  expect((await sent.codes(ticket)).codes).toEqual([[forC0, forC1, forBlank]]);
  await sent.confirm(sheet.confirmationCode);
  expect(await verdict()).toMatchObject({ valid: true, counts: COUNTS, invalid: [{}] });
});
