/** The code service against devices, boxes and offices that cheat, in both formats. */
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { divide } from "@ostrakon/crypto-lib";
import { newSigningKey, sign, signMessage, verifyBallot } from "@ostrakon/protocol";
import { canonicalJson } from "@ostrakon/protocol/encoding";
import { approvalHash, codeRequestHash, primesOf, returnSecretOf } from "@ostrakon/protocol/return-codes";
import { SentBallot } from "@ostrakon/transport";
import { ReturnCodesOffice } from "../../election/office/dist/return-codes/return-codes-office.js";
import { layoutOf } from "../../election/protocol/dist/formats/1/schemes/layout.js";
import { byPlaintext, rowLayoutsOf } from "../../election/protocol/dist/schemes/mixed/layout.js";
import { byRow } from "../../election/protocol/dist/schemes/return-codes/annex.js";
import { alteredBallot1 } from "../support/altered-client-1.js";
import { alteredRows } from "../support/altered-client.js";
import { context, group, startCodeStage } from "../support/code-stage.js";
import { contestOf } from "../support/election.js";
import { changes } from "../support/forgery.js";
import { damagedJson } from "../support/json-trees.js";

const SHORT_CONTESTS = [contestOf("a", 3, 0, 2), contestOf("b", 2, 0, 1)];
const OTHER_ELECTION = "0".repeat(32);

/** `meant` gives the plaintexts for some slots: one list in format 1, and in format 2 one for each row. */
function cheatsOn({ manifest, election, enrol, cast }) {
  const isOld = manifest.format === 1;
  const layouts = isOld ? [layoutOf(manifest)] : rowLayoutsOf(manifest);
  const meant = (slots) => (isOld ? [slots] : byRow(layouts, slots)).map((own, i) => byPlaintext(layouts[i], own));
  const alter = async (voter, plaintexts, slots) =>
    isOld
      ? { message: await alteredBallot1(context, election, voter, plaintexts[0], slots) }
      : alteredRows(context, election, voter, plaintexts, slots);
  /** Each attempt is another voter's, and gives the codes on that voter's sheet, with the service's answer. */
  async function attempt(plaintexts, slots) {
    const voter = await enrol();
    return { sheet: voter.sheet.returnCodes, ...(await cast(voter, await alter(voter, plaintexts, slots))).answer };
  }
  return { meant, alter, attempt, primes: manifest.contests.map((contest) => primesOf(manifest, contest)) };
}

function expectNoCode(outcome, reason) {
  expect(outcome).toMatchObject({ accepted: false, reason });
  expect(outcome).not.toHaveProperty("codes");
}

describe.each([1, 2])("in format %i", async (format) => {
  const stage = await startCodeStage(SHORT_CONTESTS, { format });
  const { id, manifest, election, service, operator, box, boxKey, enrol, seal, cast, ask, sentBy } = stage;
  const { meant, alter, attempt, primes } = cheatsOn(stage);
  const [[a0, a1, a2, filler], [b0]] = primes;
  const honest = [a0, a1, b0];

  describe("an altered client", () => {
    test.for([
      [a2, 2],
      [filler, 3],
    ])("that changes one choice gets a code that differs from the sheet's, case %#", async ([prime, place]) => {
      const slots = honest.with(1, prime);
      const { sheet, codes } = await attempt(meant(slots), slots);
      expect(codes[0]).toEqual([sheet[0][0], sheet[0][place]]);
      expect(codes.flat()).not.toContain(sheet[0][1]);
    });

    // Only format 1 has slots of two contests in one product.
    const across = format === 1 ? "no-codes" : "invalid-proof";
    test.for([
      [
        "hides the difference in a slot",
        meant(honest.with(0, a2)),
        honest.with(1, divide(group, a2 * a1, a0)),
        "no-codes",
      ],
      ["repeats a slot", meant(honest.with(1, a0)), honest.with(1, a0), "no-codes"],
      ["moves a slot between contests", meant(honest), [a0, b0, a1], across],
      ["spends one contest's slot on another", meant(honest.with(2, a2)), honest.with(2, a2), "no-codes"],
      ["changes the vote and not the codes", meant(honest.with(0, a2)), honest, "invalid-proof"],
    ])("that %s gets no code at all", async ([, plaintexts, slots, reason]) =>
      expectNoCode(await attempt(plaintexts, slots), reason),
    );
  });

  describe("over two plaintexts, an altered client", async () => {
    const wide = cheatsOn(await startCodeStage([contestOf("long", 196, 195, 195)], { format }));
    const slots = wide.primes[0].slice(0, 195);
    const [[first, second, ...more]] = wide.meant(slots);

    test("gets the sheet's codes if it changes nothing", async () => {
      const { sheet, codes } = await wide.attempt([[first, second, ...more]], slots);
      expect([second > 1n, more]).toEqual([true, []]);
      expect(codes).toEqual([sheet[0].slice(0, 195)]);
      expect(new Set(sheet.flat()).size).toBe(196);
    });

    test("that moves a factor between plaintexts gets no code at all", async () => {
      const moved = [divide(group, first, slots[0]), group.mul(second, slots[0])];
      expectNoCode(await wide.attempt([moved], slots), "invalid-proof");
    });
  });

  test("the board's check refuses a ballot with any one value changed", async () => {
    const voter = await enrol();
    const verify = (ballot) => verifyBallot(context.engine, election, voter.forService, ballot);
    const { body } = (await seal(voter, { a: ["a2"] })).message;
    await verify(body);
    const all = [...changes({ ...body, replaces: [] })];
    expect(all).toHaveLength(3 + (format === 1 ? 2 + 4 + 2 + 1 + 5 : 2 * (2 + 2) + 1));
    for (const changed of all) await expect(verify(changed)).rejects.toHaveProperty("reason");
    await fc.assert(
      fc.asyncProperty(damagedJson(body.content), async (content) => {
        await expect(verify({ ...body, content })).rejects.toHaveProperty("reason");
      }),
    );
  });

  test("the service refuses a ballot under another sheet's return key", async () => {
    const [voter, other] = [await enrol(), await enrol()];
    const key = newSigningKey(context.random);
    await operator.enrol(id, [{ ...other.forService, credential: key.public }]);
    const stranger = { ...voter, key };
    expect(await ask(stranger, await seal(stranger, {}))).toMatchObject({
      reason: "mismatch",
      detail: "The return key is not this voter's.",
    });
  });

  test("an interrupted voter sees the codes and confirms, across a restart", async () => {
    const voter = await enrol();
    const { returnCodes, confirmationCode, finalisationCode } = voter.sheet;
    const ballot = await seal(voter, { a: ["a1"] });
    const expected = { accepted: true, codes: [[returnCodes[0][1], returnCodes[0][3]], [returnCodes[1][2]]] };
    expect((await cast(voter, ballot)).answer).toEqual(expected);
    await stage.restart();
    const sent = sentBy(voter);
    expect(await sent.codes(JSON.parse(JSON.stringify(ballot)).ticket)).toEqual(expected);
    expect(await sent.confirm(voter.code)).toMatchObject({ reason: "wrong-confirmation-code" });
    const finalised = await sent.confirm(confirmationCode);
    expect(finalised).toMatchObject({ finalisationCode, receipt: { kind: "confirmation" } });
    expect(await sentBy(voter).confirm(confirmationCode)).toEqual(finalised);
    expect(await sentBy(voter).codes()).toEqual({ accepted: true, codes: undefined });
    expectNoCode(await ask(voter, ballot), "duplicate");
  });

  test("the service answers one ballot of a voter's, only to that voter, and only if the box has signed for it", async () => {
    const voter = await enrol();
    const ballots = [await seal(voter, { a: ["a0"] }), await seal(voter, { a: ["a2"] })];
    const [{ message }] = ballots;
    const stranger = newSigningKey(context.random);
    const signature = sign(stranger, codeRequestHash(election, message.body.tracker));
    for (const changed of [{ signature }, { entry: box.lineFor(message, id, stranger) }])
      expectNoCode(await ask(voter, ballots[0], changed), "bad-signature");
    const answers = await Promise.all(ballots.map((ballot) => ask(voter, ballot)));
    expect(answers.map(({ reason }) => reason).sort()).toEqual(["already-sent", undefined]);
    await operator.enrol(id, [voter.forService]);
    await stage.restart();
    expect(await Promise.all(ballots.map((ballot) => ask(voter, ballot)))).toEqual(answers);
  });

  test("the service takes no entry for another election, and no ballot that replaces one", async () => {
    const voter = await enrol();
    const ballot = await seal(voter, { a: ["a0"] });
    expect(await ask(voter, ballot, { entry: box.lineFor(ballot.message, OTHER_ELECTION) })).toMatchObject({
      reason: "mismatch",
      detail: expect.stringContaining("another election"),
    });
    expectNoCode(await ask(voter, await seal(voter, {}, ballot.message.body.tracker)), "superseded");
    // Neither has used up the voter's one answer.
    expect(await ask(voter, await alter(voter, meant(honest), honest))).toHaveProperty("codes");
  });

  test("the service takes only the voter's confirmation of the ballot that it approved", async () => {
    const voter = await enrol();
    const ballot = await seal(voter, {});
    const { credential, tracker } = ballot.message.body;
    const { approval } = await ask(voter, ballot);
    function retire(changed, { key = voter.confirmationKey, on = id, signer = boxKey } = {}) {
      const message = signMessage(election, key, "confirmation", { credential, tracker, approval, ...changed });
      return service.retire(id, box.lineFor(message, on, signer));
    }
    const forged = sign(boxKey, approvalHash(election, credential, tracker));
    for (const [changed, how, words] of [
      [{}, { on: OTHER_ELECTION }, "another election"],
      [{}, { key: voter.key }, "its author's signature"],
      [{}, { signer: voter.key }, "the ballot box has signed"],
      [{ tracker: "0".repeat(64) }, {}, "has not approved"],
      [{ approval: forged }, {}, "has not approved"],
    ])
      expect(await retire(changed, how)).toMatchObject({ detail: expect.stringContaining(words) });
    expect(await ask(voter, ballot)).toHaveProperty("codes");
    expect(await retire({})).toEqual({ half: voter.forService.half });
    expectNoCode(await ask(voter, ballot), "duplicate");
  });

  test("no partial return code leaves the device in the clear", async () => {
    const voter = await enrol();
    const text = canonicalJson(await seal(voter, { b: ["b0"] }));
    const jobs = primes.flat().map((base) => ({ base, exponent: returnSecretOf(voter.key) }));
    for (const code of await context.engine.exp(group, jobs)) expect(text).not.toContain(group.encode(code));
  });

  test("the device does not believe a box that only says that a ballot is confirmed", async () => {
    const voter = await enrol();
    const { receipt } = await box.send(manifest, (await seal(voter, {})).message);
    const lying = {
      entry: box.entry,
      voter: async () => ({ group: "all", confirmed: { position: receipt.position } }),
    };
    const sent = new SentBallot({ box: lying, service }, election, voter.key);
    await expect(sent.codes()).rejects.toThrow("entry is not valid");
  });

  test("nor one that invents an entry, or takes it from another election", async () => {
    const voter = await enrol();
    const ballot = await seal(voter, {});
    const [credential, { tracker }] = [voter.key.public, ballot.message.body];
    const { approval } = await stage.ask(voter, ballot);
    const confirmation = (key, own = approval) =>
      signMessage(election, key, "confirmation", { credential, tracker, approval: own });
    function shown(message, { key = voter.confirmationKey, board = id } = {}) {
      const confirmed = message.kind === "confirmation" ? { position: 0, finalisation: "00000000" } : undefined;
      const lying = {
        entry: async () => JSON.parse(box.lineFor(message, board)),
        voter: async () => ({ group: "all", position: 0, confirmationKey: key.public, confirmed }),
      };
      return new SentBallot({ box: lying, service }, election, voter.key);
    }
    const { boxKey } = stage;
    const genuine = confirmation(voter.confirmationKey);
    expect(await shown(genuine).codes()).toEqual({ accepted: true, codes: undefined });
    for (const attempt of [
      () => shown(confirmation(boxKey)).codes(),
      () => shown(confirmation(boxKey)).confirm(voter.sheet.confirmationCode),
      () => shown(confirmation(boxKey, "0".repeat(128)), { key: boxKey }).codes(),
      () => shown(genuine, { board: "0".repeat(32) }).codes(),
      () => shown(signMessage(election, boxKey, "ballot", ballot.message.body)).codes(ballot.ticket),
    ])
      await expect(attempt()).rejects.toThrow("entry is not valid");
  });

  test("the service refuses a second sheet for one voting code", async () => {
    const voter = await enrol();
    const reseeded = new ReturnCodesOffice({ box, service }, election, { seed: "another", sheetSeed: "another" });
    const [{ forService }] = await reseeded.issue(context.engine, [voter]);
    await expect(operator.enrol(id, [forService])).rejects.toThrow("another sheet already");
  });

  test("nobody but the operator sets the service up", async () => {
    const installation = await stage.store.installation(id);
    await expect(service.enrol(id, [])).rejects.toThrow("not-operator");
    await expect(service.keys(id, "ffdhe2048", 1, format)).rejects.toThrow("not-operator");
    await expect(service.install(id, installation)).rejects.toThrow("not-operator");
    await expect(operator.install(id, { ...installation, hashKey: "0".repeat(64) })).rejects.toThrow(
      format === 1 ? "with other keys" : "the office's signature",
    );
    await expect(operator.install(OTHER_ELECTION, installation)).rejects.toThrow("another code service");
  });

  test("the service refuses damaged requests with a reason", async () => {
    const entry = JSON.parse(box.lineFor((await seal(await enrol(), {})).message));
    await fc.assert(
      fc.asyncProperty(fc.oneof(fc.string(), damagedJson(entry).map(JSON.stringify)), async (line) => {
        expect(await service.codes(id, { entry: line, signature: "0".repeat(128) })).toMatchObject({
          reason: expect.stringMatching(/malformed|bad-signature/),
        });
      }),
    );
  });
});
