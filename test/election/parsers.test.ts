/** Whatever a parser is given, it answers with a value or with its own kind of error. */
import fc from "fast-check";
import { afterAll, expect, test } from "vitest";
import { decodeScalar, groups } from "@ostrakon/crypto-lib";
import { checkElection, credentialOf, parseEntry, parseManifest, prepareBallot, readLink } from "@ostrakon/protocol";
import { readVotingCode, Refusal, verifyBallot, votingLink } from "@ostrakon/protocol";
import { canonicalJson } from "@ostrakon/protocol/encoding";
import { verifyRecord } from "@ostrakon/protocol/verification";
import { parseLocalTime } from "../../election/office/dist/election-file/local-time.js";
import { damagedJson } from "../support/json-trees.js";
import { exampleDraft, linesOfBoard, plainRoll, sourceOf, startMemoryStage } from "../support/election.js";
import { simulate } from "../support/simulation.js";
import { ALONE } from "../support/voting-links.js";

const stage = await startMemoryStage("parsers");
afterAll(() => stage.stop());
const { engine } = stage.context;
const simulated = await simulate(stage, exampleDraft({ group: "p256", ...ALONE }), plainRoll(1));
const { election, voters } = simulated;
const lines = await linesOfBoard(stage, simulated);

const text = fc.oneof(fc.string({ unit: "binary" }), fc.json());

/** Resolves to whether `parse` refused. Any other error fails the test. */
async function refuses(parse) {
  try {
    await parse();
    return false;
  } catch (error) {
    if (error instanceof Refusal) return true;
    throw error;
  }
}

/** A parser that refused everything would not take `intact`. */
async function survives(intact, inputs, parse, numRuns = 200) {
  expect(await refuses(() => parse(intact))).toBe(false);
  const refusals = [];
  await fc.assert(
    fc.asyncProperty(inputs, async (input) => void refusals.push(await refuses(() => parse(input)))),
    { numRuns },
  );
  expect(refusals.filter(Boolean).length).toBeGreaterThan(numRuns / 2);
}

test("a manifest", () =>
  survives(election.manifest, fc.oneof(fc.jsonValue(), damagedJson(election.manifest)), parseManifest));

test("an entry", () =>
  survives(lines[1], fc.oneof(text, damagedJson(JSON.parse(lines[1])).map(JSON.stringify)), parseEntry));

test("the box's status", async () => {
  const status = await stage.box.status(election.manifest.id);
  const keys = fc.array(fc.oneof(text, fc.constantFrom(...status.keys, "00".repeat(33))), { maxLength: 3 });
  await survives(status.keys, keys, (own) => checkElection(engine, { ...status, keys: own }));
});

test("a ballot", async () => {
  const voter = { key: credentialOf(election.manifest.id, voters[0].code), group: "all" };
  const { body } = await (await prepareBallot(stage.context, election, voter)).seal({ statutes: ["no"] }, null);
  await survives(
    body.content,
    damagedJson(body.content),
    (content) => verifyBallot(engine, election, { group: "all" }, { ...body, content }),
    100,
  );
});

test("a record fails at its first wrong line", () =>
  fc.assert(
    fc.asyncProperty(
      fc.nat(3),
      fc.array(fc.oneof(text, fc.constantFrom(...lines.slice(0, 3)))),
      async (sound, rest) => {
        const own = [...lines.slice(0, sound), ...rest, "{}"];
        const entry = own.findIndex((line, i) => line !== lines[i]);
        expect(await verifyRecord(engine, sourceOf(own))).toMatchObject({ valid: false, entry });
      },
    ),
  ));

test("canonical JSON reads back as itself, and deep nesting is refused", async () => {
  let written = 0;
  await fc.assert(
    fc.asyncProperty(fc.jsonValue(), async (value) => {
      if (await refuses(() => canonicalJson(value))) return;
      written++;
      expect(JSON.parse(canonicalJson(value))).toEqual(JSON.parse(JSON.stringify(value)));
      expect(canonicalJson(JSON.parse(canonicalJson(value)))).toBe(canonicalJson(value));
    }),
    { numRuns: 300 },
  );
  expect(written).toBeGreaterThan(100);
  const nested = (depth) =>
    canonicalJson({ ...JSON.parse(lines[1]), body: "@" }).replace('"@"', "[".repeat(depth) + "]".repeat(depth));
  expect(parseEntry(nested(2)).body).toEqual([[]]);
  expect(() => parseEntry(nested(1e5))).toThrow(/nested/);
});

test("a voting code, and a voting link", () =>
  fc.assert(
    fc.property(fc.string({ unit: "grapheme", minLength: 1 }), fc.webUrl({ withFragments: true }), (typed, url) => {
      expect(readVotingCode(voters[0].code)).not.toHaveProperty("problem");
      expect(readVotingCode(typed)).toEqual({ problem: expect.stringMatching(/^wrong-/) });
      const link = { boxUrl: "https://a.example/box", electionId: "0a", code: typed, fingerprint: "f" };
      expect(readLink(votingLink(link.boxUrl, "0a", "f", typed))).toEqual(link);
      expect(readLink(url).electionId).toBe("");
      expect(() => readLink(`?${typed}`)).toThrow(Refusal);
    }),
    { numRuns: 200 },
  ));

test("an element, and an exponent", () =>
  fc.assert(
    fc.property(fc.constantFrom(...Object.values(groups)), text, fc.nat(), (group, junk, at) => {
      const hex = group.encode(group.g);
      expect(group.encode(group.decodeUnchecked(hex))).toBe(hex);
      expect(decodeScalar(group, "1f".padStart(2 * group.scalarBytes, "0"))).toBe(31n);
      const cut = at % hex.length;
      const changed = hex.slice(0, cut) + junk + hex.slice(cut + junk.length);
      const element = group.decodeUnchecked(changed);
      if (element !== undefined) expect(group.encode(element)).toBe(changed);
      expect(decodeScalar(group, `${junk}g`.padStart(2 * group.scalarBytes, "0"))).toBeUndefined();
    }),
    { numRuns: 300 },
  ));

const zone = fc.constantFrom("UTC", "Europe/Zurich", "Australia/Lord_Howe");

test("every time that a zone's clocks show once is read as that instant", () => {
  const [MINUTE, from, until] = [60_000, Date.UTC(2000, 0), Date.UTC(2100, 0)];
  const minutes = fc.integer({ min: from / MINUTE, max: until / MINUTE }).map((minute) => minute * MINUTE);
  // The first minutes that Zurich's clocks show twice, and the last before them.
  const examples = [0, -1].map((minute) => [Date.UTC(2027, 9, 31, 0, minute), "Europe/Zurich"]);
  fc.assert(
    fc.property(minutes, zone, (time, timeZone) => {
      const shownAt = (instant) => new Date(instant).toLocaleString("sv", { timeZone }).slice(0, 16);
      const isRepeated = [-60, -30, 30, 60].some((shift) => shownAt(time + shift * MINUTE) === shownAt(time));
      expect(parseLocalTime(shownAt(time), timeZone)).toEqual(
        isRepeated
          ? { problem: { code: "repeated-time", params: { text: shownAt(time), timeZone } } }
          : { instant: new Date(time).toISOString() },
      );
    }),
    { numRuns: 200, examples },
  );
});

test("a local time is read as what the zone's clocks show, or is a problem", () => {
  const digits = (max, width) => fc.nat(max).map((n) => String(n).padStart(width, "0"));
  const year = fc.oneof(digits(9999, 4), digits(120, 4), fc.constant("2027"));
  fc.assert(
    fc.property(
      year,
      digits(13, 2),
      digits(32, 2),
      digits(23, 2),
      digits(61, 2),
      zone,
      text,
      (y, m, d, h, min, timeZone, junk) => {
        expect(parseLocalTime(junk, timeZone)).toHaveProperty("problem");
        const { instant } = parseLocalTime(`${y}-${m}-${d} ${h}:${min}`, timeZone);
        if (instant)
          expect(new Date(instant).toLocaleString("sv", { timeZone }).padStart(19, "0")).toBe(
            `${y}-${m}-${d} ${h}:${min}:00`,
          );
      },
    ),
    { numRuns: 300 },
  );
});
