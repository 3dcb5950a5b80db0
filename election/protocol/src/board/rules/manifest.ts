import { certificatePolicyOf, loadCertificateRules } from "../../certificates/policy.js";
import { demandKeys } from "../../values.js";
import type { Rule } from "./rule.js";

/** The board has parsed it already. What is left is to test the code service's keys, and the authorities. */
export const manifest: Rule = ({ setup }) => ({
  async verify({ engine }) {
    await demandKeys(engine, setup.group, setup.manifest.codeService?.slotKeys ?? [], "The code service's key");
    const policy = certificatePolicyOf(setup.manifest);
    if (policy) (await loadCertificateRules()).authoritiesOf(policy);
  },
  apply: () => undefined,
});
