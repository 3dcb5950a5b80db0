/** Decides which of a reader's checks the page reports as its verdict on the election. */
import type { Outcome, Request } from "./job.js";

/** A check that has ended, at `finished` by this device's clock. */
export type Check = Outcome & { readonly request: Request; readonly finished: string };

/** How much a check proves, from least to most. */
const WEIGHTS = {
  nothing: 0,
  /** The file may have been changed after the box sent it. */
  invalidFile: 1,
  boxsRecord: 2,
  /** A check of the box's own record cannot find this contradiction again, so it must not clear it. */
  fileContradictsBox: 3,
};

function weightOf(check: Check): number {
  const { file } = check.request;
  if (check.name === "invalid") return file ? WEIGHTS.invalidFile : WEIGHTS.boxsRecord;
  if (check.name !== "checked") return WEIGHTS.nothing;
  if (file && check.differences.length > 0) return WEIGHTS.fileContradictsBox;
  return file && !check.complete ? WEIGHTS.nothing : WEIGHTS.boxsRecord;
}

export const supersedes = (latest: Check, earlier: Check | undefined): boolean =>
  weightOf(latest) > WEIGHTS.nothing && (!earlier || weightOf(latest) >= weightOf(earlier));
