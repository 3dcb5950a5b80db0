/** The lot that settles ties (docs/counting.md, "The lot"). */
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import { sha256 } from "@ostrakon/crypto-lib/sha256";
import type { Field } from "@ostrakon/counting";
import type { Withdrawal } from "../board/corrections.js";
import type { Contest } from "../manifest/manifest.js";

/** The indices of the contest's options, the luckiest first. Anybody can repeat this with `sha256sum`. */
export function lotOrderOf(lot: string, { id, options }: Contest): number[] {
  const tickets = options.map((option) => bytesToHex(sha256(utf8ToBytes(`${lot} ${id} ${option.id}`))));
  return [...tickets.keys()].sort((a, b) => (tickets[a] < tickets[b] ? -1 : 1));
}

/** Who stands in the contest, as the counting methods take it. */
export function fieldOf(contest: Contest, withdrawn: readonly Withdrawal[], lot: string | undefined): Field {
  const { id, options, seats, ties } = contest;
  const isOut = (option: string): boolean => withdrawn.some((each) => each.contest === id && each.option === option);
  const reopen = options.findIndex((option) => option.reopen);
  return {
    options: options.length,
    seats,
    withdrawn: options.flatMap((option, j) => (isOut(option.id) ? j : [])),
    reopen: reopen < 0 ? undefined : reopen,
    lot: ties && lot !== undefined ? lotOrderOf(lot, contest) : undefined,
  };
}
