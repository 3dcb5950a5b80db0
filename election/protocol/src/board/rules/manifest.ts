import type { Engine } from "@ostrakon/crypto-lib";
import { credentialKindOf } from "../../credentials/credential-kinds.js";
import type { Setup } from "../../election.js";
import { demandKeys } from "../../values.js";

/** The costly checks of a manifest that has been parsed: those of keys, and of credential settings. */
export async function checkSettings(engine: Engine, { manifest, group }: Setup): Promise<void> {
  await demandKeys(engine, group, manifest.codeService?.slotKeys ?? [], "The code service's key");
  await credentialKindOf(manifest).verifySettings?.(manifest);
}
