import { credentialKindOf } from "../../credentials/credential-kinds.js";
import { demandKeys } from "../../values.js";
import type { Rule } from "./rule.js";

/** The board has parsed it already. What is left are the costly checks, of keys and of credential settings. */
export const manifest: Rule = ({ setup }) => ({
  async verify({ engine }) {
    await demandKeys(engine, setup.group, setup.manifest.codeService?.slotKeys ?? [], "The code service's key");
    await credentialKindOf(setup.manifest).verifySettings?.(setup.manifest);
  },
  apply: () => undefined,
});
