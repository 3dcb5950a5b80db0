import fc from "fast-check";
import { afterAll, describe, expect, test } from "vitest";
import { divide } from "@ostrakon/crypto-lib";
import { OfficeSigner, sheetPages } from "@ostrakon/office";
import { credentialOf, newSigningKey, prepareBallot, sign, signMessage, verifyBallot } from "@ostrakon/protocol";
import { canonicalJson } from "@ostrakon/protocol/encoding";
import { approvalHash, codeRequestHash, confirmationKeyOf, depositHash } from "@ostrakon/protocol/return-codes";
import { layoutOf, returnSecretOf } from "@ostrakon/protocol/return-codes";
import { verifyRecord } from "@ostrakon/protocol/verification";
import { SentBallot } from "@ostrakon/transport";
import { CodeServiceClient } from "@ostrakon/transport/http";
import { byPlaintext } from "../../election/protocol/dist/schemes/mixed/layout.js";
import { alteredBallot } from "../support/altered-client.js";
import { damagedJson } from "../support/json-trees.js";
import { ballotOf, contestOf, linesOfBoard, plainRoll, shuffledDraft, sourceOf } from "../support/election.js";
import { startMemoryStage } from "../support/election.js";
import { simulate } from "../support/simulation.js";
import { boxKeyOf, changes, rechain } from "../support/forgery.js";
import { ALONE } from "../support/voting-links.js";

const stage = await startMemoryStage("return codes", { codes: true });
afterAll(() => stage.stop());
const { context, box } = stage;
const service = new CodeServiceClient(stage.codeService.url, stage.fetch);

async function open(draft, voters) {
  const simulated = await simulate(stage, draft, plainRoll(voters));
  const { election } = simulated;
  const { manifest } = election;
  const keyOf = ({ code }) => credentialOf(manifest.id, code);
  return {
    simulated,
    election,
    manifest,
    keyOf,
    nextVoter: (
      (queue) => () =>
        queue.shift()
    )([...simulated.voters]),
    sentBy: (voter) => new SentBallot({ box, service }, election, keyOf(voter)),
    ballotOf: async (voter, choices, replaces = null) =>
      (await prepareBallot(context, election, { key: keyOf(voter), group: "all" })).seal(choices, replaces),
  };
}

/** Each `attempt` is another voter's, and gives that voter's codes as the sheet has them, with what the servers answer. */
async function openForAttempts(contests, voters) {
  const draft = shuffledDraft("return-codes", { ...ALONE, ...ballotOf(...contests) });
  const { election, manifest, nextVoter, sentBy } = await open(draft, voters);
  const layout = layoutOf(manifest);
  async function attempt(plaintexts, slots) {
    const voter = nextVoter();
    const outcome = await box.send(manifest, await alteredBallot(context, election, voter, plaintexts, slots));
    return { sheet: voter.sheet.returnCodes, ...(outcome.accepted ? await sentBy(voter).codes() : outcome) };
  }
  return { layout, attempt, meant: (slots) => byPlaintext(layout, slots) };
}

function expectNoCode(outcome, reason) {
  expect(outcome).toMatchObject({ accepted: false, reason });
  expect(outcome).not.toHaveProperty("codes");
}

const SHORT_CONTESTS = [contestOf("a", 3, 0, 2), contestOf("b", 2, 0, 1)];

describe("an altered client", async () => {
  const { layout, attempt, meant } = await openForAttempts(SHORT_CONTESTS, 6);
  const [[a0, a1, a2, blank], [b0]] = layout.contests.map(({ primes }) => primes);
  const honest = [a0, a1, b0];

  test.for([
    [a2, 2],
    [blank, 3],
  ])("that changes one choice gets a code that differs from the sheet's, case %#", async ([prime, place]) => {
    const slots = honest.with(1, prime);
    const { sheet, codes } = await attempt(meant(slots), slots);
    expect(codes[0]).toEqual([sheet[0][0], sheet[0][place]]);
    expect(codes.flat()).not.toContain(sheet[0][1]);
  });

  test.for([
    ["hides the difference in one slot", meant(honest.with(0, a2)), honest.with(2, divide(layout.group, a2 * b0, a0))],
    ["repeats a slot", meant(honest.with(1, a0)), honest.with(1, a0)],
    ["moves a slot between contests", meant(honest), honest.with(1, b0).with(2, a1)],
    ["spends one contest's slot on another", meant(honest.with(2, a2)), honest.with(2, a2)],
  ])("that %s gets no code at all", async ([, plaintexts, slots]) =>
    expectNoCode(await attempt(plaintexts, slots), "no-codes"),
  );
});

describe("over two plaintexts, an altered client", async () => {
  // The long contest pushes the last one into a second plaintext.
  const contests = [...SHORT_CONTESTS, contestOf("long", 190, 190, 190), contestOf("z", 2, 0, 1)];
  const { layout, attempt, meant } = await openForAttempts(contests, 3);
  const { group } = layout;
  const [[a0, a1], [b0], long, [z0, z1]] = layout.contests.map(({ primes }) => primes);
  const honest = [a0, a1, b0, ...long, z0];

  test("gets the sheet's codes if it changes nothing", async () => {
    const { sheet, codes } = await attempt(meant(honest), honest);
    expect(layout.plaintexts).toBe(2);
    expect(codes).toEqual([sheet[0].slice(0, 2), [sheet[1][0]], sheet[2], [sheet[3][0]]]);
    expect(new Set(sheet.flat()).size).toBe(sheet.flat().length);
  });

  const [first, second] = meant(honest);
  test.for([
    ["changes the vote and not the codes", meant(honest.with(-1, z1))],
    ["moves a factor between plaintexts", [divide(group, first, a0), group.mul(second, a0)]],
  ])("that %s gets no code at all", async ([, plaintexts]) =>
    expectNoCode(await attempt(plaintexts, honest), "invalid-proof"),
  );
});

describe("an election", async () => {
  const { simulated, election, manifest, keyOf, nextVoter, sentBy, ballotOf } = await open(
    shuffledDraft("return-codes"),
    11,
  );
  // What the office has handed to the servers follows from its seed.
  const enrolled = await simulated.sign((signer) => signer.withSheets(context, simulated.voters));
  simulated.voters.forEach((voter, i) => (voter.issued = enrolled[i].issued));
  const boxKey = boxKeyOf(stage);
  const statusOf = (voter) => box.voter(manifest.id, keyOf(voter).public);
  const confirmationKey = ({ issued }) => confirmationKeyOf(manifest.id, issued.sheet.confirmationCode);

  const OTHER_ELECTION = "0".repeat(32);

  /** An entry that the box has signed, whether or not it is on the real board. */
  async function lineFor(message, id = manifest.id, signer = boxKey) {
    const forge = (all) => {
      all[0].election = id;
      all.push(message);
    };
    return rechain(await linesOfBoard(stage, simulated), signer, forge).at(-1);
  }

  async function askFor(voter, message, asker = keyOf(voter), signer = boxKey) {
    const line = await lineFor(message, manifest.id, signer);
    return service.codes(manifest.id, line, sign(asker, codeRequestHash(election, message.body.tracker)));
  }

  test("refuses a ballot with any one value changed, or under another sheet", async () => {
    const voter = { ...simulated.voters[0], sheet: simulated.voters[0].issued.forService.sheet };
    const { body } = await ballotOf(voter, { board: ["cy"] });
    await verifyBallot(context.engine, election, voter, body);
    const all = [...changes({ ...body, replaces: [] })];
    expect(all).toHaveLength(3 + 2 + 4 + 2 + 1 + 5);
    for (const changed of all)
      await expect(verifyBallot(context.engine, election, voter, changed)).rejects.toHaveProperty("reason");
    const other = { group: "all", sheet: simulated.voters[1].issued.forService.sheet };
    await expect(verifyBallot(context.engine, election, other, body)).rejects.toThrow("not this voter's");
    await fc.assert(
      fc.asyncProperty(damagedJson(body.content), async (content) => {
        await expect(verifyBallot(context.engine, election, voter, { ...body, content })).rejects.toHaveProperty(
          "reason",
        );
      }),
    );
  });

  test("lets an interrupted voter see the codes and confirm, across restarts of both servers", async () => {
    const voter = nextVoter();
    const { returnCodes, confirmationCode, finalisationCode } = voter.sheet;
    await simulated.send(voter, { board: ["bo"] });
    const expected = { accepted: true, codes: [[returnCodes[0][2]], [returnCodes[1][1], returnCodes[1][3]]] };
    expect(await sentBy(voter).codes()).toEqual(expected);
    await stage.restart();
    const sent = sentBy(voter);
    expect(await sent.codes()).toEqual(expected);
    expect(await sent.confirm(voter.code)).toMatchObject({ reason: "wrong-confirmation-code" });
    expect(await statusOf(voter)).not.toHaveProperty("confirmed");
    const finalised = await sent.confirm(confirmationCode);
    expect(finalised).toMatchObject({ finalisationCode, receipt: { kind: "confirmation" } });
    expect(await sentBy(voter).confirm(confirmationCode)).toEqual(finalised);
    expect(await sentBy(voter).codes()).toEqual({ accepted: true, codes: undefined });
    const entry = await box.entry(manifest.id, (await statusOf(voter)).position);
    expect(await askFor(voter, entry)).toMatchObject({ reason: "duplicate" });
  });

  test("answers one ballot of a voter's, only to that voter, and only if the box has signed for it", async () => {
    const voter = nextVoter();
    const [one, another] = [await ballotOf(voter, { board: ["ada"] }), await ballotOf(voter, { board: ["cy"] })];
    const stranger = newSigningKey(context.random);
    expect(await askFor(voter, one, stranger)).toMatchObject({ reason: "bad-signature" });
    expect(await askFor(voter, one, undefined, stranger)).toMatchObject({ reason: "bad-signature" });
    const answers = await Promise.all([one, another].map((message) => askFor(voter, message)));
    expect(answers.map(({ reason }) => reason).sort()).toEqual(["already-sent", undefined]);
    await stage.codeService.client.enrol(manifest.id, [voter.issued.forService]);
    await stage.restart();
    expect(await Promise.all([one, another].map((message) => askFor(voter, message)))).toEqual(answers);
  });

  test("publishes no partial return code", async () => {
    const voter = simulated.voters[0];
    const { content } = (await ballotOf(voter, { statutes: ["yes"] })).body;
    const jobs = layoutOf(manifest).contests.flatMap(({ primes }) =>
      primes.map((base) => ({ base, exponent: returnSecretOf(keyOf(voter)) })),
    );
    for (const code of await context.engine.exp(election.group, jobs))
      expect(canonicalJson(content)).not.toContain(election.group.encode(code));
  });

  test("does not believe a box that only says that a ballot is confirmed", async () => {
    const voter = simulated.voters[0];
    const status = await statusOf(voter);
    const lying = {
      entry: (...args) => box.entry(...args),
      voter: async () => ({ ...status, confirmed: { position: status.position } }),
    };
    await expect(new SentBallot({ box: lying, service }, election, keyOf(voter)).codes()).rejects.toThrow(
      "entry is not valid",
    );
  });

  test("refuses a second sheet for one voting code", async () => {
    const reseeded = new OfficeSigner(box, { manifest, seed: "another seed" }, { messages: [] });
    const [again] = await reseeded.withSheets(context, [simulated.voters.at(-1)]);
    await expect(simulated.sign((signer) => signer.enrol(election, [again]))).rejects.toThrow("another sheet already");
    const deposit = ({ issued }) =>
      stage.store.deposit(manifest.id, [{ credential: issued.forService.credential, sealed: issued.forBox }]);
    expect([await deposit(again), await deposit(simulated.voters.at(-1))]).toEqual([false, true]);
  });

  test("has the service verify the proof itself", async () => {
    const voter = nextVoter();
    const [[yes, no], [ada, bo]] = layoutOf(manifest).contests.map(({ primes }) => primes);
    const message = await alteredBallot(context, election, voter, [no * ada * bo], [yes, ada, bo]);
    expect(await askFor(voter, message)).toMatchObject({ reason: "invalid-proof" });
  });

  test("takes no second ballot, and gives no new sheet after the first", async () => {
    const voter = nextVoter();
    const { tracker } = await simulated.send(voter, { statutes: ["no"] });
    expect(await box.send(manifest, await ballotOf(voter, {}, tracker))).toMatchObject({ reason: "already-sent" });
    const number =
      simulated.voters
        .map((each) => keyOf(each).public)
        .sort()
        .indexOf(keyOf(voter).public) + 1;
    const credential = { kind: "code", key: "1".repeat(64), sheet: voter.issued.forService.sheet };
    await expect(simulated.publish("roll", { added: [], replaced: [{ voter: number, credential }] })).rejects.toThrow(
      "no new sheet",
    );
    const bare = { credential: { kind: "code", key: "1".repeat(64) }, weight: 1, group: "all" };
    await expect(simulated.publish("roll", { added: [bare], replaced: [] })).rejects.toThrow("has a code sheet");
  });

  const unconfirmed = nextVoter();
  let confirmationBody;
  test("lets neither the box nor the device confirm for a voter, nor the voter without the service", async () => {
    const message = await ballotOf(unconfirmed, { statutes: ["no"], board: ["cy"] });
    await box.send(manifest, message);
    const { credential, tracker } = message.body;
    confirmationBody = { credential, tracker, approval: (await askFor(unconfirmed, message)).approval };
    const confirm = (key, body) =>
      box.send(manifest, signMessage(election, key, "confirmation", { ...confirmationBody, ...body }));
    for (const key of [boxKey, keyOf(unconfirmed)])
      expect(await confirm(key)).toMatchObject({ reason: "bad-signature" });
    const approval = sign(boxKey, approvalHash(election, credential, tracker));
    expect((await confirm(confirmationKey(unconfirmed), { approval })).detail).toContain("code service has not signed");
    expect(await confirm(confirmationKey(unconfirmed), { tracker: "0".repeat(64) })).toMatchObject({
      reason: "mismatch",
    });
    expect(await statusOf(unconfirmed)).not.toHaveProperty("confirmed");
  });

  test("lets nobody but the office and the operator set it up", async () => {
    const codes = [{ credential: "2".repeat(64), sealed: "00000000" }];
    await expect(
      box.deposit(manifest.id, { codes, signature: sign(boxKey, depositHash(election, codes)) }),
    ).rejects.toThrow("bad-signature");
    const installation = { manifest, keys: election.keys.map(election.group.encode), hashKey: "0".repeat(64) };
    await expect(service.enrol(manifest.id, [])).rejects.toThrow("not-operator");
    await expect(service.keys(manifest.id, "ffdhe2048", 1)).rejects.toThrow("not-operator");
    await expect(service.install(manifest.id, installation)).rejects.toThrow("not-operator");
    await expect(stage.codeService.client.install(manifest.id, installation)).rejects.toThrow("with other keys");
    await expect(stage.codeService.client.install("0".repeat(32), installation)).rejects.toThrow(
      "another code service",
    );
  });

  test("has the service take no entry for another election, and no ballot that replaces one", async () => {
    const voter = nextVoter();
    const message = await ballotOf(voter, { board: ["ada"] });
    const request = sign(keyOf(voter), codeRequestHash(election, message.body.tracker));
    expect(await service.codes(manifest.id, await lineFor(message, OTHER_ELECTION), request)).toMatchObject({
      reason: "mismatch",
      detail: expect.stringContaining("another election"),
    });
    const replacing = await ballotOf(voter, { board: ["bo"] }, message.body.tracker);
    expect(await askFor(voter, replacing)).toMatchObject({ reason: "superseded" });
    // Neither has used up the voter's one answer.
    expect(await askFor(voter, await ballotOf(voter, { board: ["cy"] }))).toHaveProperty("codes");
  });

  test("has the service erase a table only for a confirmation of the ballot that it approved", async () => {
    const voter = nextVoter();
    const message = await ballotOf(voter, { board: ["ada"] });
    const { credential, tracker } = message.body;
    const { approval } = await askFor(voter, message);
    async function retire(changed, id) {
      const body = { credential, tracker, approval, ...changed };
      return service.retire(
        manifest.id,
        await lineFor(signMessage(election, confirmationKey(voter), "confirmation", body), id),
      );
    }
    await expect(retire({}, OTHER_ELECTION)).rejects.toThrow("another election");
    await expect(retire({ tracker: "0".repeat(64) })).rejects.toThrow("has not approved");
    const forged = sign(boxKey, approvalHash(election, credential, tracker));
    await expect(retire({ approval: forged })).rejects.toThrow("has not approved");
    expect(await askFor(voter, message)).toHaveProperty("codes");
    await retire({});
    expect(await askFor(voter, message)).toMatchObject({ reason: "duplicate" });
  });

  test("has the service refuse damaged requests with a reason", async () => {
    const entry = JSON.parse((await linesOfBoard(stage, simulated)).at(-1));
    await fc.assert(
      fc.asyncProperty(fc.oneof(fc.string(), damagedJson(entry).map(JSON.stringify)), async (line) => {
        expect(await service.codes(manifest.id, line, "0".repeat(128))).toMatchObject({
          reason: expect.stringMatching(/malformed|bad-signature/),
        });
      }),
    );
  });

  test("counts confirmed ballots only, and a box that adds a confirmation is caught", async () => {
    await simulated.vote(nextVoter(), { statutes: ["yes"], board: ["ada", "bo"] });
    const counts = { statutes: { yes: 1, no: 0 }, board: { ada: 1, bo: 2, cy: 0 } };
    expect(await simulated.count([2, 3])).toEqual(counts);
    const late = signMessage(election, confirmationKey(unconfirmed), "confirmation", confirmationBody);
    expect(await box.send(manifest, late)).toMatchObject({ reason: "closed" });

    const lines = await linesOfBoard(stage, simulated);
    expect(await verifyRecord(context.engine, sourceOf(lines))).toMatchObject({
      valid: true,
      counts,
      turnout: 2,
      unconfirmed: 2,
      invalid: [],
    });
    const close = lines.findIndex((line) => JSON.parse(line).kind === "close");
    const forged = rechain(lines, boxKey, (all) =>
      all.splice(close, 0, signMessage(election, boxKey, "confirmation", confirmationBody)),
    );
    expect(await verifyRecord(context.engine, sourceOf(forged))).toMatchObject({
      entry: close,
      reason: "bad-signature",
    });
    for (const { issued } of simulated.voters) expect(canonicalJson(lines)).not.toContain(`\\"${issued.forBox}\\"`);
  });

  test("prints an officer's texts as text", () => {
    const title = { en: '<script>"&' };
    const html = [
      ...sheetPages({ ...manifest, title, contact: "<b>" }, "https://a.example/?<i>", [
        { ...unconfirmed.sheet, holder: undefined },
      ]),
    ].join("");
    expect(html).toContain("&#60;script&#62;&#34;&#38;");
    expect(html).not.toMatch(/<script|<b>|\?<i>/);
  });
});
