/** What a manifest's scheme demands of its other settings. */
import { groups, isHex, isSafePrime } from "@ostrakon/crypto-lib";
import { flawAt, type Flaw } from "../encoding/flaws.js";
import { isPlain } from "../contests/contest-kinds.js";
import { isShuffled, mostSummedRanksOf } from "../contests/tallies.js";
import { traitsOf } from "../schemes/traits.js";
import { findAddressFlaw } from "./addresses.js";
import type { Contest, Manifest } from "./manifest.js";

/** A voter compares a code for each, and the manifest holds a key for each. */
export const MAX_CODE_SLOTS = 256;

/** How many choices may be made in all. */
export const slotCount = (contests: readonly Contest[]): number =>
  contests.reduce((sum, { choose }) => sum + choose.max, 0);

/** The slots of the longest ballot. */
export const mostSlots = ({ voterGroups, contests }: Pick<Manifest, "voterGroups" | "contests">): number =>
  Math.max(...voterGroups.map((group) => slotCount(contests.filter(({ id }) => group.contests.includes(id)))));

export function* findSchemeFlaws(manifest: Manifest): Iterable<Flaw> {
  const { scheme, group, exponents, maxWeight } = manifest;
  const { tally, hasReturnCodes } = traitsOf(manifest);
  const shuffled = tally === "shuffled";
  for (const [i, contest] of manifest.contests.entries()) {
    if (isPlain(contest)) continue;
    const at = ["contests", i, contest.writeIns ? "writeIns" : "type"];
    if (hasReturnCodes) yield flawAt(at, "not-with-return-codes");
    if (shuffled || !isShuffled(manifest, contest)) continue;
    if (maxWeight > 1) yield flawAt(at, "weights-in-shuffled-contest", { limit: mostSummedRanksOf(manifest) });
    if (groups[group].kind === "modular" && !isSafePrime(groups[group]))
      yield flawAt(at, "group-without-rows", { group });
  }
  if (shuffled && !isSafePrime(groups[group])) yield flawAt(["group"], "needs-safe-prime", { scheme });
  if (shuffled && maxWeight > 1) yield flawAt(["maxWeight"], "weights-in-shuffle", { scheme });
  if (shuffled && !exponents) yield flawAt(["exponents"], "missing");
  if (!shuffled && exponents !== undefined) yield flawAt(["exponents"], "exponents-without-shuffle");
  if (hasReturnCodes && mostSlots(manifest) > MAX_CODE_SLOTS)
    yield flawAt(["contests"], "too-many-code-slots", { limit: MAX_CODE_SLOTS });
}

/** The code service is settled when an election goes onto a box, so an election file has none. */
export function findCodeServiceFlaw(manifest: Manifest): Flaw | undefined {
  const { codeService, trial, group } = manifest;
  const { hasReturnCodes } = traitsOf(manifest);
  const at = ["codeService"];
  if (!codeService) return hasReturnCodes ? flawAt(at, "missing") : undefined;
  if (!hasReturnCodes) return flawAt(at, "code-service-only-with-return-codes");
  const { url, slotKeys } = codeService;
  const fits =
    slotKeys.length === mostSlots(manifest) && slotKeys.every((key) => isHex(key, groups[group].elementBytes));
  if (!fits) return flawAt(at, "wrong-slot-keys");
  // A trial may use HTTP, because a demo on a local network has no certificate.
  return findAddressFlaw([trial ? url.replace(/^http:/, "https:") : url], [...at, "url"]);
}
