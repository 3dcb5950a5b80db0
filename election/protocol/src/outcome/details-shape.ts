/** Whether a contest's details can be shown. Those in a status are the box's unsigned word, and may be anything. */
import * as z from "zod/mini";
import { whole } from "../encoding/shapes.js";
import type { Contest } from "../manifest/manifest.js";
import type { Details, DetailsByContest } from "../tally/details.js";

/** Every ballot that is not blank gives every option one grade. */
const haveEqualSums = (rows: readonly (readonly number[])[]): boolean =>
  new Set(rows.map((row) => row.reduce((sum, weight) => sum + weight, 0))).size === 1;

function shapeOf({ options, seats, grades = [] }: Contest): z.ZodMiniType<Details> {
  const size = options.length;
  const exactly = <T>(length: number, item: z.ZodMiniType<T>) => z.array(item).check(z.length(length));
  // The option that re-opens nominations can come once for each seat.
  const some = z.array(whole(0, size - 1)).check(z.maxLength(size + seats));
  const decimal = z.string().check(z.regex(/^\d{1,16}(\.\d{1,9})?$/));
  const round = z.strictObject({
    totals: exactly(size, decimal),
    exhausted: decimal,
    quota: decimal,
    elected: some,
    remaining: some,
    excluded: some,
    surplus: some,
    tie: z.optional(z.strictObject({ options: some, by: z.enum(["earlier-round", "lot", "no-effect", "unsettled"]) })),
  });
  // Each round but the last elects, excludes or passes on a surplus. Endless rounds would freeze a page.
  const rounds = z.array(round).check(z.maxLength(2 * (size + seats)));
  const spellings = z.array(z.strictObject({ text: z.string(), votes: whole(0) }));
  const candidate = z.union([
    z.strictObject({ option: z.enum(options.map(({ id }) => id)), votes: whole(0), spellings }),
    z.strictObject({ name: z.string(), votes: whole(0), spellings }),
  ]);
  const opened = z.strictObject({ candidates: z.array(candidate), void: spellings, unlisted: whole(0) });
  return z.strictObject({
    count: z.optional(z.strictObject({ valid: whole(0), elected: some, tied: some, rounds })),
    pairs: z.optional(exactly(size, exactly(size, whole(0)))),
    grades: z.optional(exactly(size, exactly(grades.length, whole(0))).check(z.refine(haveEqualSums))),
    invalid: z.optional(whole(0)),
    writeIns: z.optional(z.strictObject({ votes: whole(0), opened: z.optional(opened) })),
  });
}

/** The contest's details, unless it has none or they do not fit it. */
export function readDetails(contest: Contest, details: DetailsByContest = {}): Details | undefined {
  const own = Object.hasOwn(details, contest.id) ? details[contest.id] : undefined;
  return own && shapeOf(contest).safeParse(own).success ? own : undefined;
}
