import type { Context } from "@ostrakon/crypto-lib";
import { GuardianAuditor, type AuditorSetup } from "./auditor/auditor.js";
import type { Identity } from "./holder/identity.js";
import { openKeyHolder } from "./holder/local-key-holder.js";
import type { NoteStore } from "./holder/notes.js";

export interface GuardianSetup extends Omit<AuditorSetup, "engine" | "holder" | "checkpoints"> {
  readonly context: Context;
  readonly identity: Identity;
  readonly notes: NoteStore;
}

/** A guardian whose auditor and key holder are both in this process. Nobody else may use its notes while it is in use. */
export async function openGuardian({ context, identity, notes, ...setup }: GuardianSetup): Promise<GuardianAuditor> {
  const holder = await openKeyHolder(context, identity, notes);
  return new GuardianAuditor({ ...setup, engine: context.engine, holder, checkpoints: holder });
}
