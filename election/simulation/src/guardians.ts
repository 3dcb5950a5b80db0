/** Real guardians, each with its own auditor and key holder, whose keys and notes are in memory. */
import { range, type Context } from "@ostrakon/crypto-lib";
import {
  cardOf,
  createIdentity,
  createMemoryNotes,
  fetchInvitation,
  firstNotesOf,
  openGuardian,
} from "@ostrakon/guardian";
import type { GuardianAuditor, GuardianReport, Notice } from "@ostrakon/guardian";
import type { Checkers } from "@ostrakon/protocol";
import type { Transport } from "@ostrakon/transport";

export interface GuardiansSetup {
  readonly context: Context;
  /** Who checks the ballots for the guardians. By default the calling thread does. */
  readonly checkers?: Checkers;
  readonly transport: Transport;
  readonly now?: () => Date;
  /** Hears how far a guardian's long work is. Guardians are numbered from 1. */
  readonly onGuardianTask?: (guardian: number, task: Notice, done: number, total: number) => void;
}

/** Has as many guardians as the election needs follow the officer's link. They agree to sign any closed board. */
export async function joinGuardians(
  { context, checkers, transport, now, onGuardianTask }: GuardiansSetup,
  link: string,
): Promise<{ cards: string[]; guardians: GuardianAuditor[] }> {
  const invitation = await fetchInvitation(link, transport);
  const box = transport.box(invitation.box);
  const identities = range(invitation.manifest.guardians.count).map((i) =>
    createIdentity(context.random, invitation, `Simulated guardian ${i + 1}`),
  );
  const guardians = identities.map((identity, i) =>
    openGuardian({
      context,
      checkers,
      box,
      identity,
      now,
      notes: createMemoryNotes(firstNotesOf(context.random, identity)),
      approve: () => Promise.resolve(true),
      onTask: (...progress) => onGuardianTask?.(i + 1, ...progress),
    }),
  );
  return { cards: identities.map(cardOf), guardians: await Promise.all(guardians) };
}

/** Has the guardians attend one after the other, until a whole turn adds nothing to the board. Gives the last report. */
export async function attendInTurn(guardians: readonly GuardianAuditor[]): Promise<GuardianReport> {
  for (let i = 0, entries = 0, unchanged = 0; ; i++) {
    const report = await guardians[i % guardians.length].attend();
    unchanged = report.progress.entries === entries ? unchanged + 1 : 1;
    if (unchanged === guardians.length) return report;
    entries = report.progress.entries;
  }
}
