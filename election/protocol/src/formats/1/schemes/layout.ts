/** In format 1, the slots of all contests are packed into one ciphertext (docs/format-1-ballots.md). */
import type { Contest, Manifest } from "../../../manifest/manifest.js";
import { packSlots, rowLayoutsOf, type Layout } from "../../../schemes/mixed/layout.js";

const layouts = new WeakMap<Manifest, Layout>();

/** The layout of a ballot with `contests`, in the manifest's order. Primes and plaintexts are the same on every ballot. */
export function layoutOf(manifest: Manifest, contests: readonly Contest[] = manifest.contests): Layout {
  const rows = rowLayoutsOf(manifest);
  const whole =
    layouts.get(manifest) ??
    packSlots(
      rows[0].group,
      rows.flatMap((row) => row.contests),
    );
  layouts.set(manifest, whole);
  return { ...whole, contests: whole.contests.filter(({ contest }) => contests.includes(contest)) };
}
