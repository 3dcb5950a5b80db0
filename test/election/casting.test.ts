import { afterAll, afterEach, describe, expect, test } from "vitest";
import { credentialOf, newSigningKey, prepareBallot, signMessage } from "@ostrakon/protocol";
import { ballotFrameOf } from "../../election/protocol/dist/ballot.js";
import { schemeOf } from "../../election/protocol/dist/schemes/schemes.js";
import { linesOfBoard, plainRoll, startMemoryStage } from "../support/election.js";
import { simulate } from "../support/simulation.js";
import { quickDraft } from "../support/voters.js";
import { ALONE } from "../support/voting-links.js";

const stage = await startMemoryStage("casting");
const { context, box } = stage;
const simulated = await simulate(stage, quickDraft("homomorphic", ALONE), plainRoll(30));
const { election } = simulated;
const { manifest, group } = election;
afterAll(() => stage.stop());
afterEach(() => (stage.clock.aheadMs = 0));

const keys = simulated.voters.map(({ code }) => credentialOf(manifest.id, code));
const nextVoter = () => keys.pop();
const CHOICES = { statutes: ["yes"], board: ["ada", "cy"] };

const sealed = async (key, replaces = null, choices = CHOICES) =>
  (await prepareBallot(context, election, { key, group: "all" })).seal(choices, replaces);

/** A voter's own ballot, changed and signed again. */
async function altered(change) {
  const key = nextVoter();
  const { body } = await sealed(key);
  change(body);
  return signMessage(election, key, "ballot", body);
}

async function expectRefusal(message, reason) {
  const before = await linesOfBoard(stage, simulated);
  expect(await box.send(manifest, message)).toMatchObject({ accepted: false, reason });
  expect(await linesOfBoard(stage, simulated)).toEqual(before);
}

describe("a ballot is refused with its reason, and nothing is stored", () => {
  const negated = (hex) => group.encode(group.p - BigInt(`0x${hex}`));
  const zero = group.encode(0n);

  test.for([
    ["a bad proof", ([c]) => c.options[0].proof.reverse(), "invalid-proof"],
    ["swapped options", ([c]) => c.options.reverse(), "invalid-proof"],
    ["a proof with a statement too many", ([c]) => c.options[0].proof.push(c.options[0].proof[0]), "invalid-proof"],
    ["a negated element", ([c]) => (c.options[1].beta = negated(c.options[1].beta)), "foreign-element"],
    ["a square outside the group", ([c]) => (c.options[1].alpha = group.encode(4n)), "foreign-element"],
    ["an element above p", ([c]) => (c.options[1].alpha = group.encode(group.p + 1n)), "foreign-element"],
    ["zeros", ([c]) => Object.assign(c.options[0], { alpha: zero, beta: zero }), "foreign-element"],
    ["upper-case hex", ([c]) => (c.options[0].alpha = c.options[0].alpha.toUpperCase()), "malformed"],
    ["an exponent above q", ([c]) => (c.proof[0][0] = "f".repeat(64)), "malformed"],
    ["a missing option", ([c]) => c.options.pop(), "malformed"],
    ["a missing contest", (contests) => contests.pop(), "malformed"],
    ["an extra field", ([c]) => (c.note = "x"), "malformed"],
  ])("%s", async ([, change, reason]) => expectRefusal(await altered(({ content }) => change(content)), reason));

  test("an overvote, by a client that proves what it can", async () => {
    const key = nextVoter();
    const salt = "11".repeat(32);
    const lenient = structuredClone(manifest);
    lenient.contests[1].choose = { min: 1, max: 3 };
    const frame = ballotFrameOf({ ...election, manifest: lenient }, "all", key.public, salt);
    const preparation = await schemeOf(manifest).prepare(context, frame, {});
    const body = {
      credential: key.public,
      salt,
      replaces: null,
      ...(await preparation.seal([
        [1, 0],
        [1, 1, 1],
      ])),
    };
    await expectRefusal(signMessage(election, key, "ballot", body), "outside-limits");
  });

  test("a wrong tracker", async () => expectRefusal(await altered((body) => (body.tracker = body.salt)), "mismatch"));

  test("an unknown credential", async () =>
    expectRefusal(await sealed(newSigningKey(context.random)), "unknown-credential"));

  test("somebody else's signature", async () => {
    await expectRefusal(
      signMessage(election, nextVoter(), "ballot", (await sealed(nextVoter())).body),
      "bad-signature",
    );
  });

  test("outside the election's times, by the box's clock", async () => {
    const ballot = await sealed(nextVoter());
    stage.clock.aheadMs = Date.parse(manifest.closes) - Date.now() + 1;
    await expectRefusal(ballot, "closed");
  });
});

test("the client refuses an overvote, and a second ballot from one preparation", async () => {
  const prepared = await prepareBallot(context, election, { key: nextVoter(), group: "all" });
  await expect(prepared.seal({ board: ["ada", "bo", "cy"] }, null)).rejects.toThrow('"board" takes 0 to 2 choices.');
  await expect(prepared.seal({ board: ["ada", "ada"] }, null)).rejects.toThrow("repeated");
  await prepared.seal(CHOICES, null);
  await expect(prepared.seal({}, null)).rejects.toThrow("has been used");
});

test("only the office can change the roll, and only the operator can create an election", async () => {
  const stranger = newSigningKey(context.random);
  const added = [{ credential: { kind: "code", key: stranger.public }, weight: 1, group: "all" }];
  const sequence = 4;
  await expectRefusal(signMessage(election, stranger, "roll", { sequence, added, replaced: [] }), "bad-signature");
  const creation = signMessage(election, stranger, "manifest", manifest);
  expect(await box.create(creation, "a guess")).toMatchObject({ reason: "not-operator" });
});
