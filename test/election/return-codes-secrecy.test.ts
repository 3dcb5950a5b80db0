/** What format 2 adds to return codes: the ticket, void sheets, slot keys that end, and the service's half and list. */
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { sql } from "kysely";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { CODE_SCHEMA } from "@ostrakon/code-service";
import { range } from "@ostrakon/crypto-lib";
import { hashOfReceipt, isSigned, messageHash, newSigningKey, sign, signMessage } from "@ostrakon/protocol";
import { canonicalJson, digestOf } from "@ostrakon/protocol/encoding";
import { ballotFrameOf, codeRequestHash, erasureHash, installationHash } from "@ostrakon/protocol/return-codes";
import { openFinalisation, primesOf, returnSecretOf, verifyAnnex } from "@ostrakon/protocol/return-codes";
import { openDatabase } from "@ostrakon/server-kit/database";
import { SentBallot, UnavailableError } from "@ostrakon/transport";
import { ReturnCodesOffice } from "../../election/office/dist/return-codes/return-codes-office.js";
import { alteredRows } from "../support/altered-client.js";
import { context, electionOf, newVoter, startCodeStage } from "../support/code-stage.js";
import { scratchFolder } from "../support/command.js";
import { contestOf } from "../support/election.js";
import { changes } from "../support/forgery.js";
import { damagedJson } from "../support/json-trees.js";

const CONTESTS = [contestOf("a", 3, 0, 2), contestOf("b", 2, 0, 1)];
const CHOICES = { a: ["a1"], b: ["b0"] };

/** A new voter who has sent a ballot, and has seen its codes. */
async function sendOne(stage) {
  const voter = await stage.enrol();
  const ballot = await stage.seal(voter, CHOICES);
  const { sent, answer } = await stage.cast(voter, ballot);
  const [[, a1, , filler], [b0]] = voter.sheet.returnCodes;
  expect(answer.codes).toEqual([[a1, filler], [b0]]);
  const confirm = () => sent.confirm(voter.sheet.confirmationCode);
  return { voter, ballot, tracker: ballot.message.body.tracker, confirm };
}

const lineAt = ({ box }, { position }) => canonicalJson(box.entries[position]);
const listAt = async (stage, stop, from = 0) => (await stage.service.list(stage.id, lineAt(stage, stop), from)).body;

/** A stage whose service keeps its files in a folder. */
async function startInFolder() {
  const { path, remove } = scratchFolder();
  const file = join(path, "codes.sqlite");
  const stage = await startCodeStage(CONTESTS, { file });
  onTestFinished(() => stage.store.close().then(remove));
  return { stage, path, file, keyFile: join(path, "slot-keys", stage.id) };
}

describe("a request for codes", async () => {
  const stage = await startCodeStage(CONTESTS);
  const { election, ask, enrol, seal } = stage;

  test("from the office, which has every sheet and the record, gets nothing", async () => {
    const { voter, ballot, tracker } = await sendOne(stage);
    expect(await stage.sentBy(voter).codes()).toMatchObject({ reason: "no-ticket" });
    // Even an office that has seen the annex lacks the key.
    for (const oneTimeSignature of [undefined, sign(voter.key, codeRequestHash(election, tracker))])
      expect(await ask(voter, ballot, { oneTimeSignature })).toMatchObject({
        reason: "bad-signature",
        detail: "Only the device that made the ballot may ask.",
      });
  });

  test("needs the ballot's own annex, and another does not spoil the voter's answer", async () => {
    const voter = await enrol();
    const [ballot, other] = [await seal(voter, CHOICES), await seal(voter, CHOICES)];
    expect(await ask(voter, ballot, { annex: undefined })).toMatchObject({ reason: "malformed" });
    expect(await ask(voter, ballot, { annex: other.ticket.annex })).toMatchObject({ reason: "mismatch" });
    const { sent, answer } = await stage.cast(voter, { ...ballot, ticket: other.ticket });
    for (const refused of [answer, await sent.codes("damaged")]) expect(refused).toMatchObject({ reason: "no-ticket" });
    expect(await sent.codes(ballot.ticket)).toHaveProperty("codes");
  });

  test("is refused if any value of the annex is changed before the ballot names it", async () => {
    const voter = await enrol();
    const { message, ticket } = await seal(voter, CHOICES);
    const { credential, salt, content } = message.body;
    const verify = (annex, frame = ballotFrameOf(election, "all", credential, salt)) =>
      verifyAnnex(context.engine, frame, { ...content, annex: digestOf(annex) }, annex, voter.forService.sheet);
    await verify(ticket.annex);
    const all = [...changes(ticket.annex)];
    expect(all).toHaveLength(4 + 2 * 2 + 1 + (1 + 2 + 2 * 2));
    for (const changed of all) await expect(verify(changed)).rejects.toHaveProperty("reason");
    const elsewhere = ballotFrameOf(election, "all", credential, credential);
    await expect(verify(ticket.annex, elsewhere)).rejects.toMatchObject({ reason: "invalid-proof" });
    await fc.assert(
      fc.asyncProperty(damagedJson(ticket.annex), async (annex) => {
        await expect((async () => verify(annex))()).rejects.toHaveProperty("reason");
      }),
    );
  });

  test("fits the limit that the service sets for its election", async () => {
    const own = await startCodeStage(range(20).map((i) => contestOf(`c${i}`, 1, 0, 1)));
    const { message, ticket } = await own.seal(await own.enrol(), {});
    const signature = message.signature;
    const request = { entry: own.box.lineFor(message), signature, oneTimeSignature: signature, annex: ticket.annex };
    const limit = await Object.values(own.servers)[0].codeService.longestCodeRequest(own.id);
    expect(JSON.stringify(request).length).toBeLessThan(limit);
    expect(JSON.stringify(request).length).toBeGreaterThan(0.9 * limit);
  });

  test("works with full-length exponents", async () => {
    const { voter, confirm } = await sendOne(await startCodeStage(CONTESTS, { exponents: "full" }));
    expect(await confirm()).toMatchObject({ finalisationCode: voter.sheet.finalisationCode });
  });

  test.for(["stop", "cancel"])("gets nothing after the office's %s", async (kind) => {
    const own = await startCodeStage(CONTESTS);
    const { voter, ballot, confirm } = await sendOne(own);
    await own.office.endService(await own.decree(kind));
    expect(await own.ask(voter, ballot)).toMatchObject({ reason: "closed" });
    await own.restart();
    expect(await own.ask(voter, ballot)).toMatchObject({ reason: "closed" });
    expect(await confirm()).toMatchObject({ accepted: true, finalisationCode: undefined, missing: "closed" });
    expect(await own.store.voter(own.id, voter.key.public)).toBe("erased");
    await expect(own.enrol()).rejects.toThrow("(closed)");
    await expect(own.operator.keys(own.id, "ffdhe2048", 3, 2)).rejects.toThrow("(closed)");
  });

  test("is not stopped by an end that lacks the office's signature or the box's", async () => {
    const { id, service, box, boxKey, officeKey } = stage;
    const stop = (key, kind = "stop") => signMessage(election, key, kind, { sequence: 1 });
    for (const [line, reason] of [
      [box.lineFor(stop(boxKey)), "bad-signature"],
      [box.lineFor(stop(officeKey), id, officeKey), "bad-signature"],
      [box.lineFor(stop(officeKey, "notice")), "bad-signature"],
      [box.lineFor(stop(officeKey), "0".repeat(32)), "mismatch"],
    ]) {
      expect(await service.end(id, line)).toMatchObject({ reason });
      await expect(service.list(id, line, 0)).rejects.toThrow(`(${reason})`);
    }
    await sendOne(stage);
  });
});

describe("a new sheet", async () => {
  const stage = await startCodeStage(CONTESTS);
  const { id, election, office, service } = stage;

  test("erases the old table for good, and has another k and other codes", async () => {
    const { voter, ballot, confirm } = await sendOne(stage);
    await office.eraseTables([voter.key.public]);
    await stage.operator.enrol(id, [voter.forService]);
    expect(await stage.store.voter(id, voter.key.public)).toBe("erased");
    expect(await stage.ask(voter, ballot)).toMatchObject({ reason: "unknown-credential" });
    expect(await confirm()).toMatchObject({ finalisationCode: undefined, missing: "refused" });

    const { voter: next } = await sendOne(stage);
    for (const field of ["returnCodes", "confirmationCode", "finalisationCode"])
      expect(next.sheet[field]).not.toEqual(voter.sheet[field]);
    // A device that has seen the old sheet can do nothing with its k.
    const third = await stage.enrol();
    const [[a0, a1], [b0]] = CONTESTS.map((contest) => primesOf(stage.manifest, contest));
    const stale = await alteredRows(
      context,
      election,
      third,
      [[a0 * a1], [b0]],
      [a0, a1, b0],
      returnSecretOf(voter.key),
    );
    expect(await stage.ask(third, stale)).toMatchObject({ detail: "The return key is not this voter's." });
  });

  test("needs the office's signature for the erasure", async () => {
    const { voter, ballot } = await sendOne(stage);
    const credentials = [voter.key.public];
    const signature = sign(stage.boxKey, erasureHash(election, credentials));
    await expect(service.erase(id, { credentials, signature })).rejects.toThrow("bad-signature");
    expect(await stage.ask(voter, ballot)).toHaveProperty("codes");
  });

  test("follows from the sheet seed, and not from the office's own", async () => {
    const voter = newVoter();
    const issue = async (seeds) =>
      (await new ReturnCodesOffice(stage, election, seeds).issue(context.engine, [voter]))[0];
    const { sheet, forService } = await issue(stage.seeds);
    expect(await issue({ ...stage.seeds, seed: "another" })).toMatchObject({ sheet, forService });
    expect((await issue({ ...stage.seeds, sheetSeed: "another" })).sheet.returnCodes).not.toEqual(sheet.returnCodes);
    await expect(issue({ seed: stage.seeds.seed })).rejects.toThrow("no seed for code sheets");
  });
});

describe("the slot keys", () => {
  test("and a copy of the database open nothing after the stop, nor does the record hold anything for them", async () => {
    const { stage, path, file, keyFile } = await startInFolder();
    const { voter, ballot } = await sendOne(stage);
    const record = canonicalJson(stage.box.entries);
    for (const element of ballot.ticket.annex.codes) expect(record).not.toContain(element);

    const seed = readFileSync(keyFile, "utf8").trim();
    expect([keyFile, join(path, "slot-keys")].map((each) => statSync(each).mode & 0o077)).toEqual([0, 0]);
    await stage.restart(":memory:");
    for (const name of readdirSync(path).filter((each) => each.startsWith("codes.sqlite"))) {
      const stored = readFileSync(join(path, name), "latin1");
      for (const secret of [seed, ballot.ticket.annex.codes[0]]) expect(stored).not.toContain(secret);
      cpSync(join(path, name), join(path, name.replace("codes", "copy")));
    }
    await stage.restart(file);
    await stage.office.endService(await stage.decree("stop"));
    expect(readdirSync(join(path, "slot-keys"))).toEqual([]);

    await stage.restart(join(path, "copy.sqlite"));
    expect(await stage.store.voter(stage.id, voter.key.public)).toEqual(voter.forService);
    expect(await stage.ask(voter, ballot)).toMatchObject({ reason: "keys-lost" });
  });

  test("can be put back when lost, and without them the service still gives halves and its list", async () => {
    const { stage, keyFile } = await startInFolder();
    const { voter, ballot, tracker, confirm } = await sendOne(stage);
    const kept = readFileSync(keyFile);
    rmSync(keyFile);
    await stage.restart();
    expect(await stage.ask(voter, ballot)).toMatchObject({ reason: "keys-lost" });
    const { slotKeys } = await stage.operator.keys(stage.id, "ffdhe2048", 3, 2);
    expect(slotKeys).not.toEqual(stage.manifest.codeService.slotKeys);
    expect(await stage.ask(voter, ballot)).toMatchObject({ reason: "keys-lost" });
    writeFileSync(keyFile, kept);
    expect(await stage.ask(voter, ballot)).toHaveProperty("codes");

    rmSync(keyFile);
    await stage.restart();
    expect(await confirm()).toMatchObject({ finalisationCode: voter.sheet.finalisationCode });
    expect(await listAt(stage, await stage.decree("stop"))).toMatchObject({ total: 1, trackers: [tracker] });
  });

  test("serve nobody after the stop even if their file cannot be destroyed, and the operator is told", async () => {
    const { stage, file, keyFile } = await startInFolder();
    const [listed, late] = [await sendOne(stage), await sendOne(stage)];
    await listed.confirm();
    vi.spyOn(stage.store.slotSeeds, "delete").mockImplementation(() => {
      throw new Error("EROFS");
    });
    const stop = await stage.decree("stop");
    expect(await listAt(stage, stop)).toMatchObject({ trackers: [listed.tracker] });
    expect(stage.errors).toEqual([expect.stringContaining(`Delete slot-keys/${stage.id} yourself`)]);
    await stage.restart(file);
    expect(await stage.ask(late.voter, late.ballot)).toMatchObject({ reason: "closed" });
    expect(await late.confirm()).toMatchObject({ missing: "closed" });
    await expect(stage.office.handOver(stage.election, [])).rejects.toThrow("(closed)");
    await stage.office.endService(stop);
    expect(existsSync(keyFile)).toBe(false);
  });

  test("lose their file even if it cannot be overwritten", async () => {
    const { stage, path, keyFile } = await startInFolder();
    await stage.enrol();
    // Nobody can write to a folder, whatever their rights.
    rmSync(keyFile);
    symlinkSync(path, keyFile);
    await stage.office.endService(await stage.decree("stop"));
    expect(readdirSync(join(path, "slot-keys"))).toEqual([]);
    expect(stage.errors).toHaveLength(1);
  });

  test("serve nobody after a stop that the database could not store", async () => {
    const { stage, file } = await startInFolder();
    const { voter, ballot, confirm } = await sendOne(stage);
    const other = await openDatabase(file, CODE_SCHEMA);
    const full = "create trigger full before insert on settings begin select raise(fail, 'disk full'); end";
    await sql.raw(full).execute(other);
    await other.destroy();
    const { codeService } = Object.values(stage.servers)[0];
    const entry = lineAt(stage, await stage.decree("stop"));
    await expect(codeService.list(stage.id, { entry, from: 0 })).rejects.toThrow("disk full");
    expect(await stage.ask(voter, ballot)).toMatchObject({ reason: "closed" });
    expect(await confirm()).toMatchObject({ missing: "closed" });
  });

  test("are made only for an election's id", async () => {
    const { stage, path } = await startInFolder();
    const { codeService } = Object.values(stage.servers)[0];
    const asking = codeService.keys("../stray", { group: "ffdhe2048", slots: 1, format: 2 });
    await expect(asking).rejects.toMatchObject({ reason: "malformed" });
    expect(existsSync(join(path, "stray"))).toBe(false);
  });

  test("serve a draft that changes after an enrolment broke off, but only until a ballot is answered", async () => {
    const stage = await startCodeStage([contestOf("a", 2, 1, 1)]);
    const { id, operator } = stage;
    const [firstOffice, firstElection] = [stage.office, stage.election];
    const { code } = await stage.enrol();
    expect((await operator.keys(id, "ffdhe3072", 1, 2)).slotKeys[0]).toHaveLength(768);
    await stage.draft(CONTESTS);

    const stranger = newSigningKey(context.random);
    const manifest = { ...stage.manifest, keys: { ...stage.manifest.keys, office: stranger.public } };
    const installed = await stage.store.installation(id);
    const signature = sign(stranger, installationHash(electionOf(manifest), installed.hashKey));
    await expect(operator.install(id, { ...installed, manifest, signature })).rejects.toThrow("with other keys");

    const voter = await stage.enrol({ code, group: "all" });
    const { codes } = await stage.ask(voter, await stage.seal(voter, CHOICES));
    expect(codes[0]).toBe(voter.sheet.returnCodes[0][1]);
    await expect(firstOffice.handOver(firstElection, [])).rejects.toThrow("with other keys");
  });

  test("need no destroying for a draft that is cancelled before its roll", async () => {
    const stage = await startCodeStage(CONTESTS);
    await expect(stage.office.endService(await stage.decree("cancel"))).resolves.toBeUndefined();
  });
});

describe("the finalisation code", () => {
  test("cannot be shown by box and device without the service, which then lists the ballot", async () => {
    const stage = await startCodeStage(CONTESTS);
    const [dropped, unconfirmed] = [await sendOne(stage), await sendOne(stage)];
    const { voter, ballot, tracker } = dropped;
    const { finalisationCode, confirmationCode } = voter.sheet;
    const sealed = stage.box.sealed.get(voter.key.public);
    expect(openFinalisation(voter.confirmationKey, sealed)).not.toBe(finalisationCode);
    expect(canonicalJson(await stage.ask(voter, ballot))).not.toContain(voter.forService.half);

    const down = () => Promise.reject(new UnavailableError("The service is down."));
    const service = { codes: (...args) => stage.service.codes(...args), retire: down };
    const cutOff = new SentBallot({ box: stage.box, service }, stage.election, voter.key);
    await cutOff.codes(ballot.ticket);
    expect(await cutOff.confirm(confirmationCode)).toMatchObject({
      receipt: { kind: "confirmation", tracker },
      finalisationCode: undefined,
      missing: "unreachable",
    });
    expect(await dropped.confirm()).toMatchObject({ finalisationCode });

    // Voiding the sheet does not take the ballot off the list.
    await stage.office.eraseTables([voter.key.public]);
    expect(await dropped.confirm()).toMatchObject({ finalisationCode: undefined });
    const stop = await stage.decree("stop");
    const list = { stop: hashOfReceipt(stop), from: 0, total: 1, trackers: [tracker] };
    expect(await listAt(stage, stop)).toEqual(list);
    expect(await unconfirmed.confirm()).toMatchObject({ finalisationCode: undefined, missing: "closed" });
    expect(await listAt(stage, stop)).toEqual(list);
  });

  test("is given only to those on the list, if confirmations race the stop", async () => {
    const stage = await startCodeStage(CONTESTS);
    const senders = await Promise.all(range(4).map(() => sendOne(stage)));
    const stop = await stage.decree("stop");
    const confirming = senders.slice(0, 2).map(({ confirm }) => confirm());
    await confirming[0];
    const listing = listAt(stage, stop);
    const outcomes = await Promise.all([...confirming, ...senders.slice(2).map(({ confirm }) => confirm())]);
    const served = senders.filter((_, i) => outcomes[i].finalisationCode).map(({ tracker }) => tracker);
    expect((await listing).trackers).toEqual(served.sort());
  });

  test("has a list that goes onto the board in signed parts, even when it is empty or the sheet seed is erased", async () => {
    const { stage, file } = await startInFolder();
    await stage.enrol();
    const office = new ReturnCodesOffice(stage, stage.election, { seed: stage.seeds.seed });
    const stop = await stage.decree("stop");
    const parts = () => stage.box.entries.splice(stop.position + 1);
    expect(await office.publishConfirmations(stop)).toBeUndefined();
    expect(parts().map(({ body }) => body)).toEqual([{ stop: hashOfReceipt(stop), from: 0, total: 0, trackers: [] }]);

    const trackers = range(5001).map((i) => digestOf(i));
    const db = await openDatabase(file, CODE_SCHEMA);
    const rows = trackers.map((tracker) => ({ election: stage.id, tracker, credential: tracker }));
    await db.insertInto("confirmations").values(rows).execute();
    await db.destroy();
    await office.publishConfirmations(stop);
    const posted = parts();
    expect(posted.map(({ body }) => [body.from, body.total])).toEqual([
      [0, 5001],
      [5000, 5001],
    ]);
    expect(posted.flatMap(({ body }) => body.trackers)).toEqual(trackers.sort());
    for (const { kind, body, signature } of posted) {
      const hash = messageHash(stage.election, kind, digestOf(body));
      expect(isSigned(stage.manifest.codeService.key, hash, signature)).toBe(true);
    }
    await expect(listAt(stage, stop, 5001)).rejects.toThrow("only 5001 trackers");
  });
});
