/** What a box does, whether it is in memory, or behind HTTP on SQLite or on PostgreSQL. */
import { setTimeout } from "node:timers/promises";
import { beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { range } from "@ostrakon/crypto-lib";
import { newSigningKey, receiptOf, setUp, signMessage, teamHashOf, withConsent } from "@ostrakon/protocol";
import { OfficeSigner } from "@ostrakon/office";
import { verifyRecord } from "@ostrakon/protocol/verification";
import { Outage } from "@ostrakon/server-kit/database";
import { UnavailableError } from "@ostrakon/transport";
import { metric } from "../support/command.js";
import { DATABASES, POSTGRES } from "../support/databases.js";
import { exampleDraft, plainRoll, shuffledDraft, sourceOf, startMemoryStage, startStage } from "../support/election.js";
import { simulate } from "../support/simulation.js";
import { boxOn, clientOf, MEMORY, openElection, receiptsIn, sharedBoxes, SMALLEST } from "../support/polling-place.js";
import { stallNext, TOKEN } from "../support/polling-place.js";
import { closeDatabasesLazily } from "../support/shortcuts.js";
import { newTeam } from "../support/teams.js";

beforeAll(closeDatabasesLazily);

const [NO_ID, NO_HASH] = [32, 64].map((length) => "0".repeat(length));

for (const kind of [MEMORY, ...DATABASES]) {
  describe.skipIf(kind.skip)(`on ${kind.name}, with ${kind.boxes} box(es)`, () => {
    const shared = sharedBoxes(kind, { steadyMs: () => performance.now() });
    /** One of the boxes, by turns. */
    const at = (i) => shared.boxes[i % kind.boxes];
    const open = (roll, changes) => openElection(at(0), roll, changes);

    test("every look-up finds what is on the board, and nothing else", async () => {
      const title = { en: "\u0000 \ud800 \\u0000 '; -- 🗳 ש" };
      const { manifest, ballot, nextVoter, linesAt, audit } = await open(2, { title });
      const [box, key, { id }] = [clientOf(at(1)), nextVoter(), manifest];
      const first = (await box.send(manifest, await ballot(key))).receipt;
      const { tracker, position } = (await box.send(manifest, await ballot(key, first.tracker))).receipt;

      expect(await box.key()).toBe(manifest.keys.box);
      expect(await box.status(id)).toMatchObject({ manifest: { title }, phase: "open", voters: 2, turnout: 1 });
      expect(await box.voter(id, key.public)).toEqual({ group: "all", weight: 1, tracker, position });
      expect((await audit(at(1))).setup.manifest.title).toEqual(title);
      expect((await box.turnout(id)).voted).toHaveLength(1);
      expect(await box.weights(id)).toEqual({ voted: [{ group: "all", weight: 1, count: 1 }] });
      expect(await box.changes(id)).toMatchObject([{ kind: "open" }]);
      expect(await box.ballot(id, first.tracker)).toEqual({ position: first.position, replacedAt: position });
      expect(receiptOf(await box.entry(id, first.position))).toEqual(first);
      const rest = [];
      for await (const line of box.board(id)(first.position)) rest.push(line);
      expect(rest).toEqual((await linesAt(at(0))).slice(-2));

      const absent = [box.status(NO_ID), box.voter(id, NO_HASH), box.ballot(id, NO_HASH), box.entry(id, 999_999_999)];
      expect(await Promise.all(absent)).toEqual(Array(4).fill(undefined));
      await expect(box.turnout(NO_ID)).rejects.toThrow("(unknown-election)");
      await expect(box.board(NO_ID)(0).next()).rejects.toThrow(UnavailableError);
    });

    test("a refusal has its reason, and a failure of the database or the clock gives no receipt", async () => {
      const { clock } = shared;
      const { election, context, manifest, ballots, post, audit } = await open(2);
      const [box, [first, second]] = [clientOf(at(0)), await ballots(2)];
      const creation = (body) => signMessage(election, newSigningKey(context.random), "manifest", body);
      const foreign = { ...manifest, keys: { ...manifest.keys, box: manifest.keys.office } };
      expect(await box.create(creation(manifest), "a guess")).toMatchObject({ reason: "not-operator" });
      expect(await box.create(creation(foreign), TOKEN)).toMatchObject({ reason: "mismatch" });
      expect(await box.send({ ...manifest, id: NO_ID }, first)).toMatchObject({ reason: "unknown-election" });
      expect(await post(at(0), { kind: "ballot" })).toMatchObject({ status: 400, reason: "malformed" });
      const unsigned = { ...first, signature: "00".repeat(64) };
      expect(await post(at(0), unsigned)).toMatchObject({ status: 403, reason: "bad-signature" });
      const deposit = { codes: [], signature: unsigned.signature };
      await expect(box.deposit(manifest.id, deposit)).rejects.toThrow("(bad-signature)");

      vi.spyOn(at(0).store, "append").mockRejectedValueOnce(new Outage("full", "The disk is full."));
      expect(await post(at(0), first)).toMatchObject({ status: 507, reason: "storage-full" });
      const answers = [await post(at(0), first)];
      clock.aheadMs = 3_600_000;
      expect(await post(at(0), second)).toMatchObject({ status: 503, reason: "clock-wrong" });
      clock.aheadMs = 0;
      answers.push(await post(at(0), second));
      expect((await audit(at(1), receiptsIn(answers))).turnout).toBe(2);
    });

    test("a voter with a sheet gets its codes and confirms, across a restart", async () => {
      const location = kind === POSTGRES ? (await kind.create()).location : undefined;
      const stage = await (kind === MEMORY ? startMemoryStage : startStage)("contract", { codes: true, location });
      onTestFinished(stage.stop);
      const draft = shuffledDraft("return-codes", SMALLEST);
      const simulated = await simulate(stage, draft, plainRoll(1));
      const { election, voters } = simulated;
      const { id } = election.manifest;
      await stage.restart();
      expect(await simulated.vote(voters[0], { q: ["q0"] })).toMatchObject({ kind: "confirmation" });

      const upkeep = stage.transport.upkeep(stage.url);
      expect(await upkeep.missingFinalisationCodes(id)).toBe(0);
      await expect(upkeep.confirmClock(election, newSigningKey(stage.context.random), new Date())).rejects.toThrow(
        "(bad-signature)",
      );
      const stranger = stage.transport.codeService(stage.codeService.url, "a guess");
      for (const ask of [
        () => stranger.keys(id, draft.group, 1),
        () => stranger.install(id, {}),
        () => stranger.enrol(id, []),
      ])
        await expect(ask()).rejects.toThrow("(not-operator)");
      expect(await stranger.codes(NO_ID, { entry: "", signature: "00".repeat(64) })).toMatchObject({
        reason: "unknown-election",
      });
    });

    test("a team's elections are listed by every box, from its first draft on, and nobody else can add one", async () => {
      const { context } = await open(1);
      const [box, other] = [clientOf(at(0)), clientOf(at(1))];
      const [own, later] = [newTeam({ context }), newTeam({ context })];
      const draft = exampleDraft({ ...SMALLEST, group: "electionguard3072" });
      const create = (team) =>
        OfficeSigner.create(box, draft, { random: context.random, operatorToken: TOKEN, trial: true, team });
      const [first, second, outsider] = [await create(own), await create(own), await create(later)];
      const listed = (office) => other.teamElections(teamHashOf(setUp(office.manifest)));
      const idsOf = (...offices) => offices.map(({ manifest }) => manifest.id).sort();
      expect([await listed(first), await listed(outsider)]).toEqual([idsOf(first, second), idsOf(outsider)]);

      const manifest = { ...outsider.manifest, team: first.manifest.team };
      await expect(outsider.publish("draft", { manifest })).rejects.toThrow("has not signed for this election");
      expect(await listed(first)).toEqual(idsOf(first, second));
      await outsider.publish("draft", { manifest: withConsent(manifest, own.key) });
      expect(await listed(first)).toEqual(idsOf(first, second, outsider));
      expect([await other.teamElections(NO_HASH), await other.teamElections("a%00b")]).toEqual([[], []]);
    });

    test("the stop waits for a ballot that any box has taken in", async () => {
      const { office, ballots, post, audit } = await open(2);
      const [early, late] = await ballots(2);
      const stall = stallNext(at(1));
      const casting = post(at(1), early);
      await stall.reached;
      const stopping = office.publish("stop", {});
      const overtook = await Promise.race([stopping.then(() => true), setTimeout(150, false)]);
      stall.resume();
      const { receipt } = await casting;
      expect([overtook, receipt.position]).toEqual([false, (await stopping).position - 1]);
      expect(await post(at(1), late)).toMatchObject({ reason: "closed" });
      expect((await audit(at(0), [receipt])).turnout).toBe(1);
    });

    test("a credential keeps its first finalisation code", async () => {
      const { store } = at(0);
      const [first, other] = ["aa", "bb"].map((sealed) => ({ credential: "cc", sealed }));
      expect([await store.deposit("e", [first, first]), await store.deposit("e", [other])]).toEqual([true, false]);
      expect(await store.readFinalisationCode("e", "cc")).toBe("aa");
    });

    // A box in memory is a box on SQLite with another transport, and the tests above try that.
    if (kind === MEMORY) return;

    test("twenty casts at once on one credential count once, and a repeat gets the same receipt", async () => {
      const total = async (name) =>
        (await Promise.all(shared.boxes.map(({ url }) => metric(url, name)))).reduce((a, b) => a + b);
      const totals = () => Promise.all(["ostrakon_box_refusals_total", "ostrakon_box_entries_total"].map(total));
      const [refusals, entries] = await totals();
      const { ballot, nextVoter, post, audit } = await open(2);
      const key = nextVoter();
      const rivals = await Promise.all(range(20).map(() => ballot(key)));
      const answers = await Promise.all(rivals.flatMap((rival, i) => [post(at(i), rival), post(at(i + 1), rival)]));
      const [receipt, ...others] = receiptsIn(answers);
      expect(others).toEqual([receipt]);
      expect(answers.filter(({ reason }) => reason === "superseded")).toHaveLength(38);
      const state = await audit(at(1), [receipt]);
      expect([state.turnout, state.voterWith(key.public).casts]).toEqual([1, 1]);
      expect(await totals()).toEqual([refusals + 38, entries + receipt.position + 1]);
    });

    test("a replayed or copied ballot changes nothing, through a restart and a new credential", async () => {
      const { office, election, context, manifest, ballot, nextVoter, post, linesAt, count } = await open(2);
      const [key, copier] = [nextVoter(), nextVoter()];
      const first = await ballot(key);
      const { receipt } = await post(at(0), first);
      const second = (await post(at(1), await ballot(key, receipt.tracker))).receipt;

      const restarted = await boxOn(shared.database);
      const before = await linesAt(restarted);
      const signed = (by, changes) => signMessage(election, by, "ballot", { ...first.body, ...changes });
      expect((await post(restarted, first)).receipt).toEqual(receipt);
      expect((await post(restarted, signed(key, { replaces: second.tracker }))).reason).toBe("duplicate");
      expect((await post(restarted, signed(copier, { credential: copier.public }))).reason).toBe("invalid-proof");
      expect((await clientOf(restarted).voter(manifest.id, key.public)).tracker).toBe(second.tracker);
      expect(await linesAt(restarted)).toEqual(before);

      const { added } = before.map((line) => JSON.parse(line)).find((entry) => entry.kind === "roll").body;
      const voter = added.findIndex(({ credential }) => credential.key === key.public) + 1;
      const fresh = newSigningKey(context.random);
      await office.publish("roll", {
        added: [],
        replaced: [{ voter, credential: { kind: "code", key: fresh.public } }],
      });
      expect((await post(at(1), await ballot(key, second.tracker))).reason).toBe("unknown-credential");
      await post(at(1), await ballot(fresh, second.tracker, "q1"));

      const counts = await count();
      expect(counts).toEqual({ q: { q0: 0, q1: 1 } });
      expect((await post(at(1), await ballot(copier))).reason).toBe("closed");
      const verdict = await verifyRecord(context.engine, sourceOf(await linesAt(at(1))));
      expect(verdict).toMatchObject({ valid: true, counts, turnout: 1 });
    });

    test("odd characters and numbers in a path find nothing", async () => {
      const { path } = await open(1);
      const reasonAt = async (where) => (await (await fetch(at(1).url + where)).json()).reason;
      expect(await reasonAt("/api/elections/a%00b")).toBe("unknown-election");
      expect(await reasonAt("/api/elections/%ED%A0%80")).toBe("bad-request");
      expect(await reasonAt(`${path}/voters/%00`)).toBe("unknown-credential");
      expect(await reasonAt(`${path}/board/2147483648`)).toBe("malformed");
    });
  });
}

test("after twenty ballots, a credential must wait", async () => {
  const box = await boxOn(await MEMORY.create());
  const { ballot, nextVoter, post } = await openElection(box, 1);
  const key = nextVoter();
  let last = null;
  for (let i = 0; i < 20; i++) last = (await post(box, await ballot(key, last))).receipt.tracker;
  expect(await post(box, await ballot(key, last))).toMatchObject({ status: 409, reason: "too-many-votes" });
});

// The search multiplies 60,000 times, which is cheapest in the shortest modulus.
test("a tally with a total weight of 10^9 decodes", async () => {
  const weights = [999_999_999, 1];
  const roll = weights.map((weight) => ({ group: "all", weight }));
  const box = await boxOn(await MEMORY.create());
  const { ballot, nextVoter, post, count } = await openElection(box, roll, {
    maxWeight: 1e9,
    group: "ffdhe2048",
  });
  for (const i of range(2)) await post(box, await ballot(nextVoter(), null, `q${i}`));
  expect(await count()).toEqual({ q: { q0: weights[0], q1: weights[1] } });
});
