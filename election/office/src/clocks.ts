/** The office signs nothing while its clock and the box's disagree, since an entry's time can never be taken back. */
import { clockDisagreementOf, type Manifest, type Status } from "@ostrakon/protocol";
import { fetchStatus, type Environment, type OfficeContext } from "./context.js";
import { OfficeError, problemOf } from "./office-error.js";
import { officeKeyOf } from "./secrets.js";

type Clocks = Pick<Environment, "now"> & { readonly manifest: Pick<Manifest, "timezone"> };
type BoxTime = Pick<Status, "now" | "clock">;

/** Both times if the clocks disagree, and otherwise undefined. */
export const compareClocks = ({ now, manifest }: Clocks, box: BoxTime): ReturnType<typeof clockDisagreementOf> =>
  clockDisagreementOf(new Date(box.clock ?? box.now), now(), manifest.timezone);

export function demandClocksAgree(context: Clocks, box: BoxTime): void {
  const times = compareClocks(context, box);
  if (times) throw new OfficeError("clocks-disagree", { ...times, refused: true });
}

/** Fetches the box's status. A box whose clock has jumped to the right time is first told so, and then goes on. */
export async function fetchStatusConfirmingClock(context: OfficeContext): Promise<Status> {
  const { signer, upkeep } = context;
  const status = await fetchStatus(context);
  if (!status.clockInDoubt || compareClocks(context, status)) return status;
  await upkeep.confirmClock(signer.setup, officeKeyOf(signer.seed), context.now());
  context.warn(problemOf("clock-confirmed"));
  return fetchStatus(context);
}
