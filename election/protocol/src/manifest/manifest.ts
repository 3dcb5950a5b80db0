/** The one model that the manifest of every format is parsed into. */
import type * as z from "zod/mini";
import type { manifestShape1 } from "../formats/1/manifest.js";
import type { manifestShape2 } from "../formats/2/manifest.js";
import { demand } from "../refusal.js";

/** Everything about an election that its fingerprint fixes, beside its keys. */
export type Manifest = Manifest1 | Manifest2;
/** Its contests have none of the optional fields that came with format 2. */
type Manifest1 = Omit<z.infer<typeof manifestShape1>, "contests"> & Pick<Manifest2, "contests">;
export type Manifest2 = z.infer<typeof manifestShape2>;
export type Team = Manifest2["team"];
export type Contest = Manifest2["contests"][number];
/** What a required majority is a share of. */
export type Base = NonNullable<Contest["majority"]>["of"];
/** One text in several languages, by language tag. */
export type Text = Manifest["title"];

/** The contests on the ballot of a voter group, in the manifest's order. */
export function contestsOf({ contests, voterGroups }: Manifest, voterGroup: string): Contest[] {
  const group = voterGroups.find((each) => each.id === voterGroup);
  demand(group, "malformed", "The manifest has no such voter group.");
  return contests.filter((each) => group.contests.includes(each.id));
}
