/** The office signs nothing while its clock and the box's disagree, since an entry's time can never be taken back. */
import { clockDisagreement, type Status } from "@ostrakon/protocol";
import { OfficeError } from "./office-error.js";
import { officeKeyOf } from "./secrets.js";
import { fetchStatus, type OfficeContext } from "./storage/desk.js";

export const clockFaultIn = ({ office }: OfficeContext, { now, clock = now }: Status): string | undefined =>
  clockDisagreement(new Date(clock), new Date(), office.manifest.timezone);

export function demandClocksAgree(desk: OfficeContext, status: Status): void {
  const fault = clockFaultIn(desk, status);
  if (fault) throw new OfficeError(`Nothing was signed. ${fault}`);
}

/** The box's status. A box whose clock has jumped to the right time is told so first, and then goes on. */
export async function fetchStatusConfirmingClock(desk: OfficeContext): Promise<Status> {
  const { office, upkeep } = desk;
  const status = await fetchStatus(desk);
  if (!status.clockInDoubt || clockFaultIn(desk, status)) return status;
  await upkeep.confirmClock(office.setup, officeKeyOf(office.charter.seed), new Date());
  desk.report.warn(
    "The ballot box had stopped taking ballots, because its clock had jumped. That clock agrees with this machine's, so the box was told to go on.",
  );
  return fetchStatus(desk);
}
