/** Return codes in whole elections, with the real box, office and guardians. */
import { afterAll, describe, expect, test } from "vitest";
import { sheetPages } from "@ostrakon/office";
import { credentialOf, hashOfReceipt, prepareBallot, sign, signMessage } from "@ostrakon/protocol";
import { canonicalJson } from "@ostrakon/protocol/encoding";
import { approvalHash, confirmationKeyOf, depositHash, primesOf } from "@ostrakon/protocol/return-codes";
import { verifyRecord } from "@ostrakon/protocol/verification";
import { SentBallot } from "@ostrakon/transport";
import { alteredRows } from "../support/altered-client.js";
import { linesOfBoard, plainRoll, shuffledDraft, sourceOf, startMemoryStage } from "../support/election.js";
import { boxKeyOf, rechain } from "../support/forgery.js";
import { simulate } from "../support/simulation.js";

const stage = await startMemoryStage("return codes", { codes: true });
afterAll(() => stage.stop());
const { context, box } = stage;
const service = stage.transport.codeService(stage.codeService.url);
const boxKey = boxKeyOf(stage);

async function open(size) {
  const draft = shuffledDraft("return-codes", { guardians: { count: 1, quorum: 1 }, minimumBallots: 1 });
  const simulated = await simulate(stage, draft, plainRoll(size));
  const { election, manifest } = simulated;
  const keyOf = ({ code }) => credentialOf(manifest.id, code);
  const sentBy = (voter) => new SentBallot({ box, service }, election, keyOf(voter));
  const statusOf = (voter) => box.voter(manifest.id, keyOf(voter).public);
  return { simulated, election, manifest, keyOf, sentBy, statusOf };
}

describe("an election", async () => {
  const { simulated, election, manifest, keyOf, sentBy, statusOf } = await open(4);
  const [cheated, unconfirmed, shuffler, absent] = simulated.voters;
  const [[yes, no], [ada, , , ...fillers]] = manifest.contests.map((contest) => primesOf(manifest, contest));
  let confirmationBody;

  test("lets a voter who catches a wrong code vote with a new sheet", async () => {
    const slots = [no, ada, fillers[0]];
    const { message, ticket } = await alteredRows(context, election, cheated, [[no], [ada * fillers[0]]], slots);
    await box.send(manifest, message);
    const { codes } = await sentBy(cheated).codes(ticket);
    expect(codes[0]).toEqual([cheated.sheet.returnCodes[0][1]]);
    const again = await prepareBallot(context, election, { key: keyOf(cheated), group: "all" });
    const second = await again.seal({ statutes: ["yes"] }, message.body.tracker);
    expect(await box.send(manifest, second)).toMatchObject({ reason: "already-sent" });

    await simulated.office.replaceVoter(cheated.id);
    expect(await sentBy(cheated).codes(ticket)).toMatchObject({ reason: "unknown-credential" });
    expect(await sentBy(cheated).confirm(cheated.sheet.confirmationCode)).toMatchObject({
      reason: "unknown-credential",
    });
    const { sheet } = (await simulated.office.revealCodes()).voters.find(({ id }) => id === cheated.id);
    const renewed = { ...cheated, code: sheet.votingCode, sheet };
    expect(await statusOf(renewed)).toMatchObject({ tracker: null, annulled: message.body.tracker });
    await simulated.vote(renewed, { statutes: ["yes"], board: ["bo"] });
  });

  test("counts a ballot whose codes are right, in whichever slots its primes stand", async () => {
    const rows = [[yes], [ada * fillers[1]]];
    const { message, ticket } = await alteredRows(context, election, shuffler, rows, [yes, fillers[1], ada]);
    await box.send(manifest, message);
    const sent = sentBy(shuffler);
    expect(await sent.codes(ticket)).toHaveProperty("codes");
    await stage.restart();
    const { confirmationCode, finalisationCode } = shuffler.sheet;
    expect(await sent.confirm(confirmationCode)).toMatchObject({ finalisationCode });
  });

  test("lets neither the box nor the device confirm for a voter, nor the voter without the service", async () => {
    const { tracker } = await simulated.send(unconfirmed, { statutes: ["no"], board: ["cy"] });
    const credential = keyOf(unconfirmed).public;
    let approval;
    const listening = { codes: async (...args) => ({ approval } = await service.codes(...args)) };
    const sent = new SentBallot({ box, service: listening }, election, keyOf(unconfirmed));
    await sent.codes(simulated.tickets.get(unconfirmed.code));
    confirmationBody = { credential, tracker, approval };

    const own = confirmationKeyOf(manifest.id, unconfirmed.sheet.confirmationCode);
    const confirm = (key, body) =>
      box.send(manifest, signMessage(election, key, "confirmation", { ...confirmationBody, ...body }));
    for (const key of [boxKey, keyOf(unconfirmed)])
      expect(await confirm(key)).toMatchObject({ reason: "bad-signature" });
    const forged = sign(boxKey, approvalHash(election, credential, tracker));
    expect((await confirm(own, { approval: forged })).detail).toContain("code service has not signed");
    expect(await confirm(own, { tracker: "0".repeat(64) })).toMatchObject({ reason: "mismatch" });
    expect(await statusOf(unconfirmed)).not.toHaveProperty("confirmed");
  });

  test("takes the box's halves only from the office, once for each voter, and no voter without a sheet", async () => {
    const codes = [{ credential: keyOf(absent).public, sealed: "00000000" }];
    const signature = sign(boxKey, depositHash(election, codes));
    await expect(box.deposit(manifest.id, { codes, signature })).rejects.toThrow("bad-signature");
    expect(await stage.store.deposit(manifest.id, codes)).toBe(false);
    const bare = { credential: { kind: "code", key: keyOf({ code: "another" }).public }, weight: 1, group: "all" };
    await expect(simulated.publish("roll", { added: [bare], replaced: [] })).rejects.toThrow("has a code sheet");
  });

  test("counts confirmed ballots only, and a box that adds a confirmation is caught", async () => {
    const counts = { statutes: { yes: 2, no: 0 }, board: { ada: 1, bo: 1, cy: 0 } };
    expect(await simulated.count([1])).toEqual(counts);
    const ticket = simulated.tickets.get(unconfirmed.code);
    expect(await sentBy(unconfirmed).codes(ticket)).toMatchObject({ reason: "closed" });

    const lines = await linesOfBoard(stage, simulated);
    const verdict = await verifyRecord(context.engine, sourceOf(lines));
    expect(verdict).toMatchObject({ valid: true, counts, turnout: 2, unconfirmed: 1 });
    const stop = lines.findIndex((line) => JSON.parse(line).kind === "stop");
    expect(JSON.parse(lines[stop + 1])).toMatchObject({ kind: "confirmations", body: { total: 2 } });
    const forged = rechain(lines, boxKey, (all) =>
      all.splice(stop, 0, signMessage(election, boxKey, "confirmation", confirmationBody)),
    );
    expect(await verifyRecord(context.engine, sourceOf(forged))).toMatchObject({
      entry: stop,
      reason: "bad-signature",
    });
    const sealed = await stage.store.readFinalisationCode(manifest.id, keyOf(shuffler).public);
    for (const secret of [`"${sealed}"`, ...ticket.annex.codes]) expect(lines.join()).not.toContain(secret);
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

test("a board from which the box has dropped a finalised vote cannot be closed without a waiver", async () => {
  const { simulated, manifest } = await open(2);
  const [voter] = simulated.voters;
  const { position } = await simulated.vote(voter, { statutes: ["no"] });
  await stage.restart(() =>
    stage.runSql("delete from entries where election = ? and position >= ?", manifest.id, position),
  );
  const stop = await simulated.publish("stop", {});
  const list = await service.list(manifest.id, canonicalJson(await box.entry(manifest.id, stop.position)), 0);
  expect(await box.send(manifest, list)).toMatchObject({ detail: expect.stringContaining("this board lacks") });
  const emptied = signMessage(simulated.election, boxKey, "confirmations", { ...list.body, total: 0, trackers: [] });
  expect(await box.send(manifest, emptied)).toMatchObject({ reason: "bad-signature" });
  await expect(simulated.publish("close", { previous: hashOfReceipt(stop) })).rejects.toThrow("is not whole");
  const waiver = await simulated.publish("waiver", {});
  expect(await simulated.publish("close", { previous: hashOfReceipt(waiver) })).toMatchObject({ kind: "close" });
});
