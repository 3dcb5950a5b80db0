/** Which settings go with which kind of contest. */
import { flawAt, type Flaw, type JsonPath } from "../encoding/flaws.js";
import type { Contest } from "../manifest/manifest.js";

type Setting = "method" | "grades" | "blank" | "ties" | "writeIns" | "majority";

/** A flaw for each of these settings that the contest has, and for an option with this flag. */
export function* findStraySettings(
  contest: Contest,
  at: JsonPath,
  settings: readonly Setting[],
  flag: "blank" | "reopen",
): Iterable<Flaw> {
  const params = { type: contest.type ?? "k-of-n" };
  for (const key of settings) if (contest[key]) yield flawAt([...at, key], "not-for-type", params);
  for (const [j, option] of contest.options.entries())
    if (option[flag]) yield flawAt([...at, "options", j, flag], "not-for-type", params);
}

/** What ranked and score contests both demand. */
export function* findMethodFlaws(contest: Contest, at: JsonPath, names: readonly string[]): Iterable<Flaw> {
  const { method = "", options, seats } = contest;
  const reopening = options.filter(({ reopen }) => reopen).length;
  if (!names.includes(method)) yield flawAt([...at, "method"], "not-one-of", { names });
  if (reopening > 1) yield flawAt([...at, "options"], "reopen-twice");
  if (reopening === 0 && seats > options.length)
    yield flawAt([...at, "seats"], "more-seats-than-options", { count: options.length });
}
