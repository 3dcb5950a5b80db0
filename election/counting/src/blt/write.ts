import type { Blt } from "./file.js";

/** A line break would end the name, and shift every later one. */
const quoted = (text: string): string => `"${text.replace(/[\p{Cc}\u2028\u2029]+/gu, " ").replaceAll('"', '""')}"`;
const numbers = (options: readonly number[]): number[] => options.map((option) => option + 1);

/** The ballots stay in the order given. Settings that BLT lacks follow the title as comments, where programs stop reading. */
export function writeBlt({ title, names, seats, withdrawn, ballots, reopen, lot }: Blt): string {
  const lines = [`${names.length} ${seats}`];
  if (withdrawn.length > 0) lines.push(`-${numbers(withdrawn).join(" -")}`);
  for (const { ranks, weight } of ballots) {
    const given = ranks.filter((rank) => rank.length > 0).map((rank) => numbers(rank).join("="));
    // A weight of 0 would end the ballots.
    if (weight > 0) lines.push([weight, ...given, 0].join(" "));
  }
  lines.push("0", ...names.map(quoted), quoted(title));
  if (reopen !== undefined) lines.push(`# ostrakon reopen ${reopen + 1}`);
  lines.push(`# ostrakon lot ${lot ? numbers(lot).join(" ") : "none"}`);
  return `${lines.join("\n")}\n`;
}
