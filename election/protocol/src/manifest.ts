import * as z from "zod/mini";
import { groups, serverListProblem, type GroupName } from "@ostrakon/crypto-lib";
import { canonicalJson } from "./canonical.js";
import { demand } from "./refusal.js";
import { codeServiceProblem, schemeFlaws } from "./scheme-settings.js";
import { hex, hex32, inspect, instant, listOf, manyOf, refusalOf, whole, type Flaw } from "./shapes.js";

/** The version of the manifest, and with it of the board and of every message on it. */
export const FORMAT = 1;
export const SCHEME_NAMES = ["homomorphic", "mixed", "return-codes"] as const;
/** p28224 is a research curve with 112 bits of security. */
const GROUP_NAMES = (Object.keys(groups) as GroupName[]).filter((name): boolean => name !== "p28224");
export const MAX_GUARDIANS = 32;
export const MAX_OPTIONS = 1000;
export const MAX_MANIFEST_BYTES = 2 ** 20;
/** Decrypting a count takes time in the square root of this. */
export const MAX_TOTAL_WEIGHT = 10 ** 10;

const id = z
  .string()
  .check(
    z.regex(
      /^[\p{L}\p{N}][\p{L}\p{M}\p{N}_.-]{0,63}$/u,
      "An id is 1 to 64 letters, digits, dots, dashes or underscores",
    ),
  );
const language = z
  .string()
  .check(z.regex(/^[a-z]{2,3}(-[A-Za-z0-9]{2,8}){0,3}$/, "Expected a language tag like en or de-CH"));
const line = (max: number): z.ZodMiniString<string> =>
  z.string().check(z.regex(/\S/, "The text is empty"), z.maxLength(max, `The text is longer than ${max} characters`));
const short = z.record(language, line(500));
const long = z.optional(z.record(language, line(10_000)));

const option = z.strictObject({ id, name: short, description: long, party: z.optional(short) });

const contest = z.strictObject({
  id,
  title: short,
  description: long,
  /** How many options win. */
  seats: whole(1, MAX_OPTIONS),
  choose: z.strictObject({ min: whole(0, MAX_OPTIONS), max: whole(1, MAX_OPTIONS) }),
  options: listOf(option, 1, MAX_OPTIONS),
});

const manifestShape = z.strictObject({
  format: z.literal(FORMAT),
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
  credentials: listOf(z.discriminatedUnion("kind", [z.strictObject({ kind: z.literal("code") })]), 1, 8),
  /** The most that one voter's ballot may count for. */
  maxWeight: whole(1, MAX_TOTAL_WEIGHT),
  /** Each voter is in one group, and votes in its contests. */
  voterGroups: listOf(z.strictObject({ id, name: z.optional(short), contests: listOf(id, 1, MAX_OPTIONS) }), 1, 1000),
  contests: listOf(contest, 1, MAX_OPTIONS),
  keys: z.strictObject({ office: hex32, box: hex32 }),
  /** For `return-codes`: its address, the key that signs its approvals, and an ElGamal key for each slot. */
  codeService: z.optional(z.strictObject({ url: line(500), key: hex32, slotKeys: manyOf(z.string(), "elements") })),
});

/** Everything about an election that is fixed before its key is made. */
export type Manifest = z.infer<typeof manifestShape>;
export type Contest = Manifest["contests"][number];
/** One text in several languages, by language tag. */
export type Text = Manifest["title"];

type Report = (path: PropertyKey[], message: string) => void;

function checkUnique(ids: readonly string[], pathOf: (index: number) => PropertyKey[], report: Report): void {
  const seen = new Set<string>();
  ids.forEach((each, index) => {
    const folded = each.normalize().toLowerCase();
    if (seen.has(folded)) report(pathOf(index), `"${each}" is used twice`);
    seen.add(folded);
  });
}

function checkTexts({ languages }: Manifest, owner: object, path: PropertyKey[], report: Report): void {
  for (const [key, text] of Object.entries(owner) as [string, Text | undefined][]) {
    if (!text || !["title", "description", "name", "party"].includes(key)) continue;
    if (!(languages[0] in text)) report([...path, key], `The text is missing in ${languages[0]}, the first language`);
    const stray = Object.keys(text).find((tag) => !languages.includes(tag));
    if (stray) report([...path, key, stray], `${stray} is not among the election's languages`);
  }
}

function checkContests(manifest: Manifest, report: Report): void {
  const { contests, voterGroups } = manifest;
  const ids = contests.map((each) => each.id);
  checkUnique(ids, (i) => ["contests", i, "id"], report);
  contests.forEach((each, i) => {
    const { seats, choose, options } = each;
    const at = ["contests", i];
    checkTexts(manifest, each, at, report);
    options.forEach((one, j) => {
      checkTexts(manifest, one, [...at, "options", j], report);
    });
    checkUnique(
      options.map((one) => one.id),
      (j) => [...at, "options", j, "id"],
      report,
    );
    if (choose.min > choose.max) report([...at, "choose"], "The minimum is above the maximum");
    if (choose.max > options.length) report([...at, "choose"], `There are only ${options.length} options to choose`);
    if (seats > options.length) report([...at, "seats"], `There are only ${options.length} options for the seats`);
    if (!voterGroups.some((group) => group.contests.includes(each.id))) report(at, "No voter group has this contest");
  });
  if (optionCount(manifest) > MAX_OPTIONS)
    report(["contests"], `An election has at most ${MAX_OPTIONS} options in all`);

  checkUnique(
    voterGroups.map((group) => group.id),
    (i) => ["voterGroups", i, "id"],
    report,
  );
  voterGroups.forEach((group, i) => {
    checkTexts(manifest, group, ["voterGroups", i], report);
    checkUnique(group.contests, (j) => ["voterGroups", i, "contests", j], report);
    group.contests.forEach((each, j) => {
      if (!ids.includes(each)) report(["voterGroups", i, "contests", j], `There is no contest "${each}"`);
    });
  });
}

/** The manifest, or everything that is wrong with it. */
export function inspectManifest(json: unknown): { value: Manifest } | { flaws: Flaw[] } {
  const shaped = inspect(manifestShape, json);
  if ("flaws" in shaped) return shaped;
  const manifest = shaped.value;
  const { guardians, expServers } = manifest;
  const flaws: Flaw[] = [];
  const report: Report = (path, message) => flaws.push({ path, message });

  checkUnique(manifest.languages, (i) => ["languages", i], report);
  checkTexts(manifest, manifest, [], report);
  checkContests(manifest, report);
  flaws.push(...schemeFlaws(manifest));
  if (manifest.closes <= manifest.opens) report(["closes"], "The election must close after it opens");
  if (guardians.quorum > guardians.count) report(["guardians"], "The quorum is larger than the number of guardians");
  if (2 * guardians.quorum <= guardians.count) {
    report(["guardians"], "The quorum must be more than half, or two quorums could decrypt two different boards");
  }
  const serverProblem = expServers.length === 1 ? "A secret needs two servers" : serverListProblem(expServers);
  if (serverProblem) report(["expServers"], serverProblem);
  if (new TextEncoder().encode(canonicalJson(manifest)).length > MAX_MANIFEST_BYTES) {
    report([], "The election's texts take more than 1 MiB");
  }
  return flaws.length > 0 ? { flaws } : shaped;
}

export function parseManifest(json: unknown): Manifest {
  const format = (json as { format?: unknown } | null | undefined)?.format;
  demand(
    typeof format !== "number" || format === FORMAT,
    "unknown-format",
    `The election is in format ${String(format)}, and this version of Ostrakon reads format ${FORMAT}.`,
  );
  const result = inspectManifest(json);
  if ("flaws" in result) throw refusalOf("The manifest", result.flaws[0]);
  const message = codeServiceProblem(result.value);
  if (message) throw refusalOf("The manifest", { path: ["codeService"], message });
  return result.value;
}

export const optionCount = ({ contests }: Manifest): number =>
  contests.reduce((sum, { options }) => sum + options.length, 0);

/** The contests on the ballot of a voter group, in the manifest's order. */
export function contestsOf({ contests, voterGroups }: Manifest, voterGroup: string): Contest[] {
  const group = voterGroups.find((each) => each.id === voterGroup);
  demand(group, "malformed", "The manifest has no such voter group.");
  return contests.filter((each) => group.contests.includes(each.id));
}
