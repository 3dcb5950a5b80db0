/** One key for many elections, and elections that are drafts until they open. */
import { afterAll, describe, expect, onTestFinished, test } from "vitest";
import { cardOf, listElections, signingKeyOf } from "@ostrakon/guardian";
import { ceremonyFingerprint, fingerprintOf, newSigningKey, signingBaseOf, signMessage } from "@ostrakon/protocol";
import { withConsent } from "@ostrakon/protocol";
import { attendInTurn } from "@ostrakon/simulation";
import { ballotOf, contestOf, startMemoryStage } from "../support/election.js";
import { guardianInMemory, joinElection, playOfficer } from "../support/guardians.js";
import { foundTeam, newTeam } from "../support/teams.js";
import { smallDraft } from "../support/voters.js";

const stage = await startMemoryStage("teams");
afterAll(() => stage.stop());
const { box, context } = stage;

const DAY_MS = 86_400_000;
const DRAFT = smallDraft("homomorphic");
const refused = (reason, words = "") => ({ problem: { params: { reason, detail: expect.stringContaining(words) } } });
const stateOf = async (officer) => (await officer.follow()).state;

describe("a team", async () => {
  const { team, officer: first, guardians, next } = await foundTeam(stage, smallDraft("mixed"));
  const [ada] = guardians;

  test("serves a second election, under another scheme, with no guardian before its opening", async () => {
    const { officer, guardians: again } = await next({ scheme: "homomorphic", exponents: undefined });
    await officer.vote([{ board: ["bo"] }]);
    await officer.close();
    const listed = await listElections(box, ada.identity);
    expect(listed.map(({ id, phase }) => [id, phase])).toEqual([
      [officer.manifest.id, "closed"],
      [first.manifest.id, "setup"],
    ]);
    for (const i of [0, 2, 0]) await again[i].attend();
    expect(await officer.verdict()).toMatchObject({ valid: true, counts: { board: { ada: 0, bo: 1 } } });
    const states = await Promise.all([first, officer].map(stateOf));
    expect(new Set(states.map(ceremonyFingerprint)).size).toBe(1);
    expect(new Set(states.map(({ election }) => fingerprintOf(election))).size).toBe(2);
    // What a guardian has promised for one election does not bind it in another.
    expect(await ada.attend()).toMatchObject({ stage: "ready", warnings: [] });
  });

  test("is not called to an election that its own office has not signed for", async () => {
    const stranger = { ...team, key: { ...newSigningKey(context.random), public: team.key.public } };
    await expect(playOfficer(stage, smallDraft("mixed"), {}, stranger)).rejects.toMatchObject(
      refused("mismatch", "team's office"),
    );
  });

  test("does not deal again for other guardians", async () => {
    const officer = await playOfficer(stage, smallDraft("mixed", { guardians: first.manifest.guardians }), {}, team);
    const puppets = ["Eve", "Mal"].map((name) => ({ name, key: newSigningKey(context.random).public }));
    await officer.office.appoint([{ name: "Ada", key: signingKeyOf(ada.identity).public }, ...puppets]);
    await expect(ada.attend({ election: officer.manifest.id })).rejects.toThrow("guardians-changed");
  });

  test("takes no election, and no extension, past its term", async () => {
    const late = "2999-07-01T00:00:00.000Z";
    const { officer } = await next();
    await expect(officer.office.publish("extension", { closes: late })).rejects.toMatchObject(
      refused("mismatch", "term"),
    );
    await officer.office.publish("draft", { manifest: { ...officer.manifest, closes: late } });
    await expect(officer.vote([null])).rejects.toMatchObject(refused("mismatch", "term"));
  });

  test("answers a roll call after 60 days, and each visit spares the next election one", async () => {
    onTestFinished(() => void (stage.clock.aheadMs = 0));
    const visit = { now: () => new Date(Date.now() + stage.clock.aheadMs) };
    stage.clock.aheadMs = 30 * DAY_MS;
    await ada.attend(visit);
    stage.clock.aheadMs = 61 * DAY_MS;
    const { officer, guardians: again } = await next();
    const awaited = async () => (await box.status(officer.manifest.id)).guardians.map((each) => each.awaited);
    expect(await awaited()).toEqual([false, true, true]);
    await again[1].attend(visit);
    await expect(officer.vote([null])).rejects.toMatchObject(
      refused("out-of-turn", "Guardian 3 must answer the roll call"),
    );

    const state = await stateOf(officer);
    const presence = (days) =>
      signMessage(signingBaseOf(state.setup, state, "presence"), signingKeyOf(guardians[2].identity), "presence", {
        guardian: 3,
        time: new Date(Date.now() + days * DAY_MS).toISOString(),
      });
    expect(await box.send(officer.manifest, presence(62))).toMatchObject({
      detail: expect.stringContaining("has not come"),
    });
    expect(await box.send(officer.manifest, presence(0.5))).toMatchObject({ reason: "duplicate" });
    stage.clock.aheadMs += 2 * DAY_MS;
    expect((await box.send(officer.manifest, presence(2))).detail).toContain("too old");
    expect(await box.send(officer.manifest, presence(59))).toMatchObject({ accepted: true });
    await officer.vote([null]);
    await officer.office.publish("stop", {});
    expect((await box.send(officer.manifest, presence(61))).detail).toContain("closing the board");
  });
});

describe("before any guardian has dealt", async () => {
  const officer = await playOfficer(stage, { ...DRAFT, guardians: { count: 2, quorum: 2 } });
  const [ada, bo, cy] = await Promise.all(
    ["Ada", "Bo", "Cy"].map(async (name) => guardianInMemory(stage, await joinElection(stage, officer, name))),
  );
  const appoint = (...chosen) => officer.appoint(chosen.map(({ identity }) => cardOf(identity)));
  const named = (...names) =>
    officer.office.appoint(names.map((name) => ({ name, key: newSigningKey(context.random).public })));

  test("names that pass for each other, and a key of the office's, are refused", async () => {
    await expect(named("Ann Lee", "ann\u200b  LEE")).rejects.toMatchObject(refused("duplicate", "same name"));
    await expect(named("Ann", "\u202ennA")).rejects.toMatchObject(refused("malformed", "direction"));
    const own = [officer.manifest.keys.office, newSigningKey(context.random).public];
    const appointing = officer.office.publish("guardians", { keys: own, names: ["Ann", "Bo"] });
    await expect(appointing).rejects.toMatchObject(refused("duplicate", "two roles"));
  });

  test("one who stays away is replaced, and the old list's keys do not come back", async () => {
    await appoint(ada, bo);
    await ada.attend();
    const { kind, body, signature } = await box.entry(officer.manifest.id, (await officer.follow()).length - 1);
    await appoint(ada, cy);
    expect(await box.send(officer.manifest, { kind, body, signature })).toMatchObject({ reason: "bad-signature" });
    expect((await stateOf(officer)).guardianKeys.size).toBe(0);
    await expect(bo.attend()).rejects.toThrow("not-appointed");
    expect(await attendInTurn([ada, cy])).toMatchObject({ stage: "ready", warnings: [] });
    const [{ kappa }] = (await stateOf(officer)).orderedKeys;
    expect(officer.office.setup.group.encode(kappa)).not.toBe(body.kappa);
    await expect(appoint(ada, bo)).rejects.toMatchObject(refused("duplicate", "has dealt"));
  });
});

describe("a draft", async () => {
  const { team, officer, guardians } = await foundTeam(stage, DRAFT);
  const { office, manifest } = officer;
  const redraft = (changes, key = team.key) =>
    office.publish("draft", { manifest: withConsent({ ...manifest, ...changes }, key) });

  test("keeps the election's id, keys and kind, and needs enough keys", async () => {
    for (const changes of [
      { id: "0".repeat(32) },
      { trial: false },
      { keys: { ...manifest.keys, box: "1".repeat(64) } },
    ])
      await expect(redraft(changes)).rejects.toMatchObject(refused("mismatch", "cannot change"));
    const wide = { scheme: "mixed", group: "ffdhe2048", exponents: "short", ...ballotOf(contestOf("c", 400, 0, 400)) };
    await expect(redraft(wide)).rejects.toMatchObject(refused("mismatch", "too few keys"));
  });

  test("corrects a typo and a contest with no guardian's help, until the roll begins", async () => {
    const before = fingerprintOf((await stateOf(officer)).election);
    await redraft({ title: { en: "Corrected" }, ...ballotOf(contestOf("c", 3, 1, 1)) });
    await officer.vote([{ c: ["c2"] }]);
    await expect(redraft({})).rejects.toMatchObject(refused("out-of-turn"));
    await officer.close();
    await stage.restart();
    await attendInTurn(guardians);
    const verdict = await officer.verdict();
    expect(verdict).toMatchObject({ valid: true, manifest: { title: { en: "Corrected" } }, counts: { c: { c2: 1 } } });
    expect(verdict.fingerprint).not.toBe(before);
  });

  test("with another team begins the ceremony anew, and cannot go back", async () => {
    const left = await foundTeam(stage, DRAFT);
    const own = left.officer.manifest;
    const { key } = newTeam(stage);
    await left.officer.office.publish("draft", {
      manifest: withConsent({ ...own, team: { ...own.team, office: key.public } }, key),
    });
    expect(await box.status(own.id)).toMatchObject({ guardians: [], guardiansFixed: false });
    await expect(left.guardians[0].attend()).rejects.toThrow("another-team");
    expect(await listElections(box, left.guardians[0].identity)).toEqual([]);
    await expect(left.officer.office.publish("draft", { manifest: own })).rejects.toMatchObject(
      refused("duplicate", "go back"),
    );
  });

  test("cannot come once a voter has been on the roll, even one who was removed", async () => {
    const other = await playOfficer(stage, DRAFT);
    const added = [
      { credential: { kind: "code", key: newSigningKey(context.random).public }, weight: 1, group: "all" },
    ];
    await other.office.publish("roll", { added, replaced: [] });
    await other.office.publish("roll", { added: [], replaced: [], removed: [1] });
    await expect(other.office.publish("draft", { manifest: other.manifest })).rejects.toMatchObject(
      refused("out-of-turn", "roll has begun"),
    );
  });
});
