import { signal } from "@preact/signals";
import type { Manifest } from "@ostrakon/protocol";
import type * as Trial from "./trial.js";

const parts = signal<typeof Trial | undefined>(undefined);
let loading: Promise<unknown> | undefined;

/** Gives a trial's extra components once they have arrived. A real election never loads them. */
export function loadTrialParts({ trial }: Manifest): typeof Trial | undefined {
  if (!trial) return undefined;
  loading ??= import("./trial.js").then(
    (loaded) => (parts.value = loaded),
    () => undefined,
  );
  return parts.value;
}
