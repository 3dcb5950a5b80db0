import type { Election } from "@ostrakon/protocol";
import type { OfficeContext, OfficeTask } from "../context.js";
import type { Enrolment } from "../signer.js";
import type { ListedVoter } from "../voter-list/list.js";

/** What a voter's credential can depend on. */
export interface Holder {
  readonly key: string;
  readonly listed: ListedVoter;
  /** How often the credential has been replaced. */
  readonly serial: number;
  readonly withhold: boolean;
  /** The credential for `serial` 0, once the list has it. */
  readonly firstCredential?: string;
  /** The voter's number on the roll, if an earlier credential is there. */
  readonly number?: number;
  /** What happens to that place. Without this, it only gets the new credential. */
  readonly change?: "annul" | "correct";
}

/** The office's half of a credential kind. */
export interface Issuer {
  /** What the officer is shown while a list's credentials are made. */
  readonly task: OfficeTask;
  /** The secret that the voter must be sent. Without this, all voters get the same link. */
  codeOf?(context: OfficeContext, holder: Holder): string;
  /** What the roll is to hold for the voter. */
  credentialOf(context: OfficeContext, holder: Holder): string;
  /** Puts as many credentials on the roll as fit one message. */
  enrol(
    context: OfficeContext,
    election: Election,
    holders: readonly Holder[],
    report: (done: number) => void,
  ): Promise<unknown>;
}

export const placeOf = ({ listed, number, change }: Holder): Omit<Enrolment, "code" | "key" | "issued"> => ({
  weight: listed.weight,
  group: listed.group,
  ...(change === "correct" ? { corrects: number } : { replaces: number }),
  ...(change === "annul" && { annul: true }),
});
