import type { Context } from "@ostrakon/crypto-lib";
import { GuardianAuditor, type AuditorSetup } from "./auditor/auditor.js";
import type { Identity } from "./holder/identity.js";
import { openKeyHolder } from "./holder/local-key-holder.js";
import type { NoteStore } from "./holder/notes.js";

export interface GuardianSetup extends Omit<AuditorSetup, "engine" | "holder" | "checkpoints"> {
  readonly context: Context;
  readonly identity: Identity;
  readonly notes: NoteStore;
  /** The id of one of the team's elections. The default is the one that the guardian was invited to. */
  readonly election?: string;
}

/** A guardian whose auditor and key holder are both in this process. It attends one election. Nobody else may use its notes meanwhile, so open the next one only when done with this one. */
export async function openGuardian({
  context,
  identity,
  notes,
  election,
  ...setup
}: GuardianSetup): Promise<GuardianAuditor> {
  const holder = await openKeyHolder(context, identity, election ?? identity.election, notes);
  return new GuardianAuditor({ ...setup, engine: context.engine, holder, checkpoints: holder });
}
