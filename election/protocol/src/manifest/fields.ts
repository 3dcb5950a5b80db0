/** The fields that the manifests of all formats have (docs/manifest.md). A change here changes a released format. */
import * as z from "zod/mini";
import { groups, type GroupName } from "@ostrakon/crypto-lib";
import { certificatePolicyShape } from "../certificates/shapes.js";
import { hex, hex32, instant, listOf, manyOf, whole } from "../encoding/shapes.js";
import { MAX_GUARDIANS, MAX_OPTIONS, MAX_TOTAL_WEIGHT } from "./limits.js";

const SCHEME_NAMES = ["homomorphic", "mixed", "return-codes"] as const;
/** p28224 is a research curve with 112 bits of security. */
const GROUP_NAMES = (Object.keys(groups) as GroupName[]).filter((name): boolean => name !== "p28224");

/**
 * All beyond ASCII but controls, spaces, halves of surrogate pairs and marks that turn or hide text. The ranges are fixed
 * because `\p{L}` grows with Unicode, and an older verifier would refuse a manifest that the box took.
 */
const WIDE = String.raw`[^\0-\xa0\xad\u061c\u1680\u180e\u2000-\u206f\u3000\ud800-\udfff\ufeff]`;
const id = z.string().check(z.regex(new RegExp(String.raw`^(?![_.-])(?:[\w.-]|${WIDE}){1,64}$`, "u"), "bad-id"));
const language = z.string().check(z.regex(/^[a-z]{2,3}(-[A-Za-z0-9]{2,8}){0,3}$/, "bad-language"));
export const line = (max: number): z.ZodMiniString<string> =>
  z.string().check(z.regex(/\S/, "empty-text"), z.maxLength(max));
/** One text in several languages. */
export const textShape = (max: number): z.ZodMiniType<Record<string, string>> => z.record(language, line(max));
export const short = textShape(500);
const long = z.optional(textShape(10_000));

const MAX_DENOMINATOR = 10 ** 6;

const share = {
  bound: z.enum(["at-least", "more-than"]),
  numerator: whole(1, MAX_DENOMINATOR),
  denominator: whole(1, MAX_DENOMINATOR),
};
const thresholdShape = z.strictObject(share);
/** `votes` are the ballots that are not blank, `ballots` all that were cast, and `voters` all who could vote. */
const majorityShape = z.strictObject({ ...share, of: z.enum(["votes", "ballots", "voters"]) });

export const optionFields = {
  id,
  name: short,
  description: long,
  party: z.optional(short),
  /** Is counted, wins nothing, and excludes every other choice. */
  blank: z.optional(z.literal(true)),
};

export const contestFields = {
  id,
  title: short,
  description: long,
  /** A contest without a type lets a voter choose some of the options. */
  type: z.optional(z.enum(["yes-no", "approval"])),
  /** How many options win. */
  seats: whole(1, MAX_OPTIONS),
  choose: z.strictObject({ min: whole(0, MAX_OPTIONS), max: whole(1, MAX_OPTIONS) }),
  options: listOf(z.strictObject(optionFields), 1, MAX_OPTIONS),
  /** The share that an option needs to win. */
  majority: z.optional(majorityShape),
  /** The share of the eligible weight that must have voted for anything to be decided. */
  turnout: z.optional(thresholdShape),
};

export const manifestFields = {
  /** Random, so that no two elections share a hash or a credential. */
  id: hex(16),
  /** A demonstration or a rehearsal. The booth says so, and offers settings that a real one does not. */
  trial: z.boolean(),
  /** Every text is given in the first, and may be in the others. */
  languages: listOf(language, 1, 32),
  title: short,
  description: long,
  contact: z.optional(line(500)),
  timezone: line(64),
  opens: instant,
  closes: instant,
  scheme: z.enum(SCHEME_NAMES),
  group: z.enum(GROUP_NAMES),
  /** The length of encryption's randomness, in the schemes that shuffle. */
  exponents: z.optional(z.enum(["short", "full"])),
  guardians: z.strictObject({ count: whole(1, MAX_GUARDIANS), quorum: whole(1, MAX_GUARDIANS) }),
  expServers: listOf(line(500), 0, 8),
  /** The kinds of credential that the roll may hold. */
  credentials: listOf(
    z.discriminatedUnion("kind", [z.strictObject({ kind: z.literal("code") }), certificatePolicyShape]),
    1,
    8,
  ),
  /** The most that one voter's ballot may count for. */
  maxWeight: whole(1, MAX_TOTAL_WEIGHT),
  /** Each voter is in one group, and votes in its contests. */
  voterGroups: listOf(z.strictObject({ id, name: z.optional(short), contests: listOf(id, 1, MAX_OPTIONS) }), 1, 1000),
  contests: listOf(z.strictObject(contestFields), 1, MAX_OPTIONS),
  keys: z.strictObject({ office: hex32, box: hex32 }),
  /** For `return-codes`: its address, the key that signs its approvals, and an ElGamal key for each slot. */
  codeService: z.optional(z.strictObject({ url: line(500), key: hex32, slotKeys: manyOf(z.string(), "elements") })),
};
