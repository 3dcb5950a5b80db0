import { describe, expect, test } from "vitest";
import { range } from "@ostrakon/crypto-lib";
import { newSigningKey, signMessage, verifyRecord } from "@ostrakon/protocol";
import { BoxClient } from "@ostrakon/transport/http";
import { metric } from "../support/command.js";
import { DATABASES, SQLITE } from "../support/databases.js";
import { sourceOf } from "../support/election.js";
import { boxOn, openElection, receiptsIn } from "../support/polling-place.js";

for (const kind of DATABASES) {
  describe.skipIf(kind.skip)(`on ${kind.name}, with ${kind.boxes} box(es)`, () => {
    async function open(roll, changes) {
      const database = await kind.create();
      const boxes = await Promise.all(range(kind.boxes).map(() => boxOn(database)));
      return { database, boxes, at: (i) => boxes[i % boxes.length], ...(await openElection(boxes[0], roll, changes)) };
    }

    test("twenty casts at once on one credential count once, and a repeat gets the same receipt", async () => {
      const { boxes, at, ballot, nextVoter, post, audit } = await open(2);
      const key = nextVoter();
      const rivals = await Promise.all(range(20).map(() => ballot(key)));
      const answers = await Promise.all(rivals.flatMap((rival, i) => [post(at(i), rival), post(at(i + 1), rival)]));
      const [receipt, ...others] = receiptsIn(answers);
      expect(others).toEqual([receipt]);
      expect(answers.filter(({ reason }) => reason === "superseded")).toHaveLength(38);
      const { turnout, identifiers } = await audit(at(1), [receipt]);
      expect([turnout, identifiers.size]).toEqual([1, 1]);

      const total = async (name) =>
        (await Promise.all(boxes.map(({ url }) => metric(url, name)))).reduce((a, b) => a + b);
      expect(await total("ostrakon_box_refusals_total")).toBe(38);
      expect(await total("ostrakon_box_entries_total")).toBe(receipt.position + 1);
    });

    test("a replayed or copied ballot changes nothing, through a restart and a new credential", async () => {
      const { database, at, staged, context, manifest, ballot, nextVoter, post, linesAt } = await open(2);
      const [key, copier] = [nextVoter(), nextVoter()];
      const first = await ballot(key);
      const { receipt } = await post(at(0), first);
      const second = (await post(at(1), await ballot(key, receipt.tracker))).receipt;

      const restarted = await boxOn(database);
      const before = await linesAt(restarted);
      const signed = (by, changes) => signMessage(staged.election, by, "ballot", { ...first.body, ...changes });
      expect((await post(restarted, first)).receipt).toEqual(receipt);
      expect((await post(restarted, signed(key, { replaces: second.tracker }))).reason).toBe("duplicate");
      expect((await post(restarted, signed(copier, { credential: copier.public }))).reason).toBe("invalid-proof");
      expect((await new BoxClient(restarted.url, fetch).voter(manifest.id, key.public)).tracker).toBe(second.tracker);
      expect(await linesAt(restarted)).toEqual(before);

      const { added } = before.map((line) => JSON.parse(line)).find((entry) => entry.kind === "roll").body;
      const voter = added.findIndex(({ credential }) => credential.key === key.public) + 1;
      const fresh = newSigningKey(context.random);
      await staged.office.publish("roll", {
        added: [],
        replaced: [{ voter, credential: { kind: "code", key: fresh.public } }],
      });
      expect((await post(at(1), await ballot(key, second.tracker))).reason).toBe("unknown-credential");
      await post(at(1), await ballot(fresh, second.tracker, "q1"));

      const counts = await staged.count([1]);
      expect(counts).toEqual({ q: { q0: 0, q1: 1 } });
      expect((await post(at(1), await ballot(copier))).reason).toBe("closed");
      const verdict = await verifyRecord(context.engine, sourceOf(await linesAt(at(1))));
      expect(verdict).toMatchObject({ valid: true, counts, turnout: 1 });
    });

    test("a credential casts twenty ballots at most", async () => {
      const { at, ballot, nextVoter, post } = await open(1);
      const key = nextVoter();
      let last = null;
      for (const i of range(20)) last = (await post(at(i), await ballot(key, last))).receipt.tracker;
      expect(await post(at(0), await ballot(key, last))).toMatchObject({ status: 409, reason: "too-many-votes" });
    });

    test("odd characters in a text come back as they were, and in a path find nothing", async () => {
      const title = { en: "\u0000 \ud800 \\u0000 '; -- 🗳 ש" };
      const { at, path, audit } = await open(1, { title });
      expect((await audit(at(1))).setup.manifest.title).toEqual(title);
      const reasonAt = async (where) => (await (await fetch(at(1).url + where)).json()).reason;
      expect(await reasonAt("/api/elections/a%00b")).toBe("unknown-election");
      expect(await reasonAt("/api/elections/%ED%A0%80")).toBe("bad-request");
      expect(await reasonAt(`${path}/voters/%00`)).toBe("unknown-credential");
      expect(await reasonAt(`${path}/board/999999999`)).toBe("unknown-entry");
      expect(await reasonAt(`${path}/board/2147483648`)).toBe("malformed");
    });

    test("a credential keeps its first finalisation code", async () => {
      const { store } = await boxOn(await kind.create());
      const [first, other] = ["aa", "bb"].map((sealed) => ({ credential: "cc", sealed }));
      expect([await store.deposit("e", [first, first]), await store.deposit("e", [other])]).toEqual([true, false]);
      expect(await store.readFinalisationCode("e", "cc")).toBe("aa");
    });
  });
}

test("a tally with a total weight of 10^9 decodes", async () => {
  const weights = [999_999_999, 1];
  const roll = weights.map((weight) => ({ group: "all", weight }));
  const box = await boxOn(await SQLITE.create());
  const { staged, ballot, nextVoter, post } = await openElection(box, roll, {
    maxWeight: 1e9,
    group: "electionguard4096",
  });
  for (const i of range(2)) await post(box, await ballot(nextVoter(), null, `q${i}`));
  expect(await staged.count([1])).toEqual({ q: { q0: weights[0], q1: weights[1] } });
});
