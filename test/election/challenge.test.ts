/** Cast as intended: the link, encrypting again, the booth's session and the command. */
import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { afterAll, beforeAll, beforeEach, describe, expect, onTestFinished, test } from "vitest";
import { hashTranscript } from "@ostrakon/crypto-lib";
import { credentialOf, fingerprintOf, prepareBallot, publicLink, verifyBallot, votingLink } from "@ostrakon/protocol";
import { challengeLink, checkBallot, compareInvitation, readChallenge } from "@ostrakon/protocol/verification";
import { Session } from "../../client/src/booth/session/session.js";
import { boxFront, checkBallotCommand } from "../support/challenge.js";
import { OSTRAKON, root } from "../support/command.js";
import { contestOf, exampleDraft, plainRoll, shuffledDraft, startStage } from "../support/election.js";
import { simulate } from "../support/simulation.js";
import { computeWithoutWorkers } from "../support/shortcuts.js";

const stage = await startStage("challenge", { codes: true });
const front = await boxFront(stage.url);
const { engine } = stage.context;
beforeAll(computeWithoutWorkers);
afterAll(() => Promise.all([front.stop(), stage.stop()]));
beforeEach(() => void Object.assign(front, { heard: [], keys: undefined, losesReplies: false }));

const withBlank = contestOf("b", 4, 1, 2);
withBlank.options[3].blank = true;
const SHAPE = {
  guardians: { count: 1, quorum: 1 },
  contests: [contestOf("a", 2, 0, 1), contestOf("x", 2, 0, 1), withBlank],
  voterGroups: [
    { id: "others", contests: ["x"] },
    { id: "all", contests: ["a", "b"] },
  ],
};
const CHOICES = { a: ["a1"], b: ["b0", "b2"] };
const open = (draft, voters = 2) => simulate(stage, draft, plainRoll(voters));
const simulated = await open(exampleDraft({ ...SHAPE, group: "electionguard3072" }), 4);
const mixed = await open(shuffledDraft("mixed", SHAPE));
const withCodes = await open(shuffledDraft("return-codes", SHAPE), 1);

async function challenged({ election, voters }, choices = CHOICES) {
  const key = credentialOf(election.manifest.id, voters[0].code);
  const prepared = await prepareBallot(stage.context, election, { key, group: "all" });
  const { body } = await prepared.seal(choices, null);
  const linkWith = (changes) => challengeLink(front.url, election, { ...prepared.opening(), ...changes });
  return { body, tracker: body.tracker, link: linkWith({}), linkWith, opening: prepared.opening() };
}
const check = (link) => checkBallot(engine, stage.box, readChallenge(link));
const refusal = (reason, detail) => expect.objectContaining({ reason, message: expect.stringContaining(detail) });
const choicesIn = ({ contests }) => Object.fromEntries(contests.map(({ contest, answer }) => [contest.id, answer]));
const otherKeys = ({ election: { group, keys } }) => keys.map((key) => group.encode(group.mul(key, group.g)));
const invitationOf = ({ election, voters }, voter) =>
  votingLink(front.url, election.manifest.id, fingerprintOf(election), voters[voter]?.code);

/** The link with other bytes, and the checksum that the documentation gives for them. */
function rewritten(link, change) {
  const { electionId, fingerprint } = readChallenge(link);
  const [start, ballot] = link.split("ballot=");
  const body = Uint8Array.from(change([...Buffer.from(ballot, "base64url").subarray(0, -4)]));
  const checksum = hashTranscript(["ostrakon challenge 1", electionId, fingerprint, body]).subarray(0, 4);
  return `${start}ballot=${Buffer.concat([body, checksum]).toString("base64url")}`;
}

describe.each([
  ["homomorphic on a curve", () => open(exampleDraft({ ...SHAPE, group: "ristretto255" }))],
  ["homomorphic in a modular group", () => simulated],
  ["mixed", () => mixed],
  ["mixed with full exponents", () => open(shuffledDraft("mixed", { ...SHAPE, exponents: "full" }))],
])("%s", (_, make) => {
  test("a valid ballot opens to its own choices, and any other opening gives another tracker", async () => {
    const own = await make();
    const { body, tracker, link, linkWith, opening } = await challenged(own);
    await verifyBallot(engine, own.election, { group: "all" }, body);
    const checked = await check(link);
    expect([checked.tracker, choicesIn(checked)]).toEqual([tracker, CHOICES]);

    const ways = [[], ["a0"], ["a1"]].flatMap((a) =>
      [["b0"], ["b1"], ["b2"], ["b3"], ["b0", "b1"], ["b0", "b2"], ["b1", "b2"]].map((b) => ({ a, b })),
    );
    const openings = [
      ...ways.map((choices) => ({ choices })),
      { ballotNonce: opening.ballotNonce.map((byte, i) => (i === 31 ? byte ^ 1 : byte)) },
      { salt: "00".repeat(32) },
      { credential: "ab".repeat(48) },
      { voterGroup: "others", choices: {} },
    ];
    const found = await Promise.all(openings.map((changes) => check(linkWith(changes))));
    expect(found.slice(0, ways.length).map(choicesIn)).toEqual(ways);
    expect(found.filter((each) => "problem" in each)).toEqual([]);
    expect(new Set(found.map((each) => each.tracker)).size).toBe(openings.length);
    expect(found.filter((each) => each.tracker === tracker).map(choicesIn)).toEqual([CHOICES]);
  });
});

describe("the link", () => {
  test.each([
    ["too many choices", { a: ["a0", "a1"], b: ["b0"] }, '"a" takes 0 to 1'],
    ["too few", { a: ["a0"] }, '"b" takes 1 to 2'],
    ["the blank beside a choice", { b: ["b0", "b3"] }, "or the blank alone"],
    ["another group's contest", { ...CHOICES, x: ["x0"] }, "not on this ballot"],
  ])("is refused with %s", async (_, choices, detail) => {
    for (const own of [simulated, mixed]) {
      const { linkWith } = await challenged(own);
      expect(await check(linkWith({ choices }))).toEqual({
        problem: "invalid-ballot",
        detail: expect.stringContaining(detail),
      });
    }
  });

  test("has the documented bytes, and is refused with others", async () => {
    const { link, opening } = await challenged(simulated);
    const [credential, salt] = [opening.credential, opening.salt].map((hex) => Buffer.from(hex, "hex"));
    expect(rewritten(link, () => [1, 0, 1, 32, ...credential, ...salt, ...opening.ballotNonce, 0b01_00_1010])).toBe(
      link,
    );
    expect(() => readChallenge(rewritten(link, (bytes) => bytes.with(0, 2)))).toThrow(
      refusal("unknown-format", "another version"),
    );
    expect(() => readChallenge(rewritten(link, (bytes) => bytes.slice(0, 90)))).toThrow(
      refusal("malformed", "damaged or cut off"),
    );
    for (const [change, detail] of [
      [(bytes) => bytes.with(2, 2), "The election has no such voter group."],
      [(bytes) => [...bytes, 0], "The choices do not fit the election's options."],
      [(bytes) => bytes.slice(0, -1), "The choices do not fit the election's options."],
    ]) {
      expect(await check(rewritten(link, change))).toEqual({ problem: "invalid-ballot", detail });
    }
  });

  test("is called damaged wherever it is cut off or a character is changed", async () => {
    const { link } = await challenged(simulated);
    for (let at = link.indexOf("check/"); at < link.length; at++) {
      const changed = link.slice(0, at) + (link[at] === "a" ? "b" : "a") + link.slice(at + 1);
      for (const bad of [link.slice(0, at), changed])
        expect(() => readChallenge(bad)).toThrow(refusal("malformed", "Copy the whole link"));
    }
  });

  test("is held against the invitation", async () => {
    const checked = await check((await challenged(simulated)).link);
    const { fingerprint, manifest } = checked;
    for (const [pasted, found] of [
      [` ${invitationOf(simulated, 0)}\n`, "same-voter"],
      [invitationOf(simulated), "same-election"],
      [publicLink(front.url, manifest.id, fingerprint), "same-election"],
      [fingerprint.toUpperCase().replace(/.{4}/g, "$& "), "same-election"],
      [`${fingerprint.slice(0, 4)}:${fingerprint.slice(4)}`, "same-election"],
      [invitationOf(simulated, 1), "other-voter"],
      [invitationOf(mixed, 0), "other-election"],
      [fingerprintOf(mixed.election), "other-election"],
      [invitationOf(simulated, 0).replace(front.url, stage.url), "other-box"],
      [invitationOf(simulated, 0).slice(0, -1), "unreadable"],
      ["", "unreadable"],
    ]) {
      expect(compareInvitation(checked, pasted)).toBe(found);
    }
  });

  test("opens nothing under return codes", async () => {
    const { opening } = await challenged(simulated);
    expect(await check(challengeLink(front.url, withCodes.election, opening))).toMatchObject({
      problem: "invalid-ballot",
      detail: expect.stringContaining("return codes"),
    });
  });

  test("gives the published trackers", async () => {
    const vectors = JSON.parse(readFileSync(join(root, "docs/vectors/ballot-checks.json"), "utf8"));
    expect(vectors).toHaveLength(2);
    for (const { manifest, keys, link, choices, tracker } of vectors) {
      const checked = await checkBallot(engine, { status: async () => ({ manifest, keys }) }, readChallenge(link));
      expect([checked.tracker, choicesIn(checked)]).toEqual([tracker, choices]);
    }
  });
});

describe("the booth's session", () => {
  async function signedIn(own, voter) {
    const session = new Session(invitationOf(own));
    onTestFinished(() => session.end());
    await session.identify(own.voters[voter].code);
    expect(await session.begin({ kernel: "auto", when: "auto" }, [], { progress() {} })).toEqual({});
    return session;
  }

  test("never casts a ballot that it has opened", async () => {
    const session = await signedIn(simulated, 1);
    const first = await session.seal(CHOICES);
    expect(first.challengeable).toBe(true);
    const link = session.challenge(first.tracker);
    await expect(session.cast(first.tracker, null)).rejects.toThrow("not the sealed one");
    const second = await session.seal(CHOICES);
    await expect(session.cast(first.tracker, null)).rejects.toThrow("not the sealed one");
    const [one, two] = [link, session.challenge(second.tracker)].map(readChallenge);
    expect(two.salt).not.toBe(one.salt);
    expect(two.ballotNonce).not.toEqual(one.ballotNonce);
    expect(front.heard.filter(({ method }) => method === "POST")).toEqual([]);
    const { tracker } = await session.seal(CHOICES);
    expect(await session.cast(tracker, null)).toMatchObject({ tracker });
  });

  test("never opens a ballot that is on its way, whose reply was lost, or that is cast", async () => {
    const session = await signedIn(simulated, 2);
    const { tracker } = await session.seal(CHOICES);
    const opening = () => session.challenge(tracker);
    front.losesReplies = true;
    const casting = session.cast(tracker, null);
    expect(opening).toThrow("has been sent");
    expect(await casting).toEqual({ problem: "no-receipt" });
    expect(await session.seal(CHOICES)).toMatchObject({ tracker, challengeable: false });
    expect(opening).toThrow("has been sent");
    front.losesReplies = false;
    expect(await session.cast(tracker, null)).toMatchObject({ tracker });
    expect(opening).toThrow("has been sent");
    await session.seal({ b: ["b1"] });
    expect((await session.seal(CHOICES)).tracker).not.toBe(tracker);
    expect(opening).toThrow("not the sealed one");
  });

  test("offers no challenge under return codes", async () => {
    const session = await signedIn(withCodes, 0);
    const { tracker, challengeable } = await session.seal(CHOICES);
    expect(challengeable).toBe(false);
    expect(() => session.challenge(tracker)).toThrow("no challenges");
  });
});

describe("ostrakon check-ballot", () => {
  test("as a process, reads the link from standard input, compares, and asks the box only for the election", async () => {
    const { link, tracker } = await challenged(mixed);
    const fingerprint = fingerprintOf(mixed.election);
    const spaced = tracker.replace(/.{8}/g, "$& ");
    const args = [OSTRAKON, "check-ballot", "--json", "--tracker", spaced, "--fingerprint", fingerprint];
    const running = promisify(execFile)(process.execPath, args);
    running.child.stdin.end(`${link}\r\n${mixed.voters[0].code}\r\n`);
    // It rejects for any status but 0.
    const { stdout } = await running;
    const compared = { tracker: true, fingerprint: true, voter: true };
    expect(JSON.parse(stdout)).toMatchObject({ valid: true, compared, choices: CHOICES, tracker, fingerprint });
    expect(front.heard).toMatchObject([{ url: `/api/elections/${mixed.election.manifest.id}`, body: "" }]);
  });

  test("takes it as an argument, and says what is left to compare", async () => {
    const { link, tracker } = await challenged(simulated, { b: ["b1"] });
    const { status, stdout } = await checkBallotCommand("", link);
    expect(status).toBe(0);
    expect(stdout).toContain("  a\n    Left blank\n  b\n    [x] b 1\n");
    expect(stdout.replaceAll(" ", "")).toContain(tracker);
    expect(stdout).toMatch(/Compare the whole tracker[^]*Compare the fingerprint[^]*another voter's[^]*not cast/);
  });

  test("fails for another election, another key and choices against the rules", async () => {
    const { link, linkWith } = await challenged(simulated);
    const failure = async (...args) => {
      const { status, stdout } = await checkBallotCommand(...args, "--json");
      return [status, JSON.parse(stdout).reason];
    };
    expect(await failure(link, "--fingerprint", fingerprintOf(mixed.election))).toEqual([1, "other-election"]);
    expect(front.heard).toEqual([]);
    expect(await failure(linkWith({ choices: {} }))).toEqual([1, "invalid-ballot"]);
    expect(await failure(`${link}\n${simulated.voters[1].code}`)).toEqual([1, "other-voter"]);
    front.keys = otherKeys(simulated);
    expect(await failure(link)).toEqual([1, "wrong-election"]);
  });

  test("refuses unusable input without quoting it", async () => {
    const { link } = await challenged(simulated);
    for (const [input, args, message] of [
      [link.slice(0, -9), [], "damaged or cut off"],
      [invitationOf(simulated, 0), [], "holds no ballot"],
      [link.slice(link.indexOf("#")), [], "not a web address"],
      ["", [], "No link was given"],
      ["x".repeat(2 ** 20), [], "far longer"],
      [`${link}\n${invitationOf(simulated, 0)}`, [], "mistyped or cut off"],
      [`${link}\na\nb`, [], "two lines at most"],
      [link, ["--identity", "ada"], "has voting codes"],
      [`${link}\nada`, ["--identity", "ada"], "not both"],
      [link, ["--tracker", "abc"], "--tracker takes 64"],
    ]) {
      const { status, stdout, stderr } = await checkBallotCommand(input, ...args);
      expect([status, stdout, stderr]).toEqual([2, "", expect.stringContaining(message)]);
      expect(stderr).not.toMatch(/ballot=|code=/);
    }
  });
});
