/** The table of voters and of what has become of their codes. Read as a voter list, it gives the same roll again. */
import type { ColumnRole } from "./list.js";

/** These columns are about one election's codes, so they are not carried into another election. */
const STATUS_HEADINGS = ["status", "mail time", "mail detail"];
const ROLES = ["id", "name", "email", "weight", "group", "language", "withheld"] satisfies ColumnRole[];
const OWN_HEADINGS = [...ROLES.slice(0, 3), ...STATUS_HEADINGS, ...ROLES.slice(3)];
const SUFFIX = " (list)";

const isOwn = (heading: string): boolean => OWN_HEADINGS.includes(heading.toLowerCase());

/** `extra` has the headings of the other columns in the officer's list, which follow the table's own. */
export const statusTableHeadings = (extra: readonly string[]): string[] => [
  ...OWN_HEADINGS,
  ...extra.map((heading) => (isOwn(heading) ? heading + SUFFIX : heading)),
];

export const isStatusTable = (headings: readonly string[]): boolean =>
  STATUS_HEADINGS.every((heading) => headings.includes(heading));

/** Goes by the exact headings, since a column of the officer's, such as "Member no.", must not take the id's place. */
export function statusTableRoles(headings: readonly string[]): Partial<Record<ColumnRole, number>> {
  const own = ROLES.filter((role) => headings.includes(role)).map((role) => [role, headings.indexOf(role)] as const);
  // Without a column of its own, being withheld shows in the status.
  return { withheld: headings.indexOf("status"), ...Object.fromEntries(own) };
}

/** A column's heading as the officer's list had it, or undefined for one of the table's own. */
export function listHeadingOf(heading: string): string | undefined {
  if (OWN_HEADINGS.includes(heading)) return undefined;
  const bare = heading.slice(0, -SUFFIX.length);
  return heading.endsWith(SUFFIX) && isOwn(bare) ? bare : heading;
}

const NOT_WITHHELD = /^(?:|no|mailed|on-paper|unsure|refused|deferred|waiting|no-address|not-on-roll)$/i;

export function readWithheld(text: string): boolean | undefined {
  if (/^(?:yes|withheld)$/i.test(text)) return true;
  return NOT_WITHHELD.test(text) ? false : undefined;
}
