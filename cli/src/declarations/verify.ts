import type { Command } from "commander";
import type { VerifyFlags } from "../commands/verify.js";
import { repeated } from "../options.js";

export function declareVerify(program: Command): void {
  program
    .command("verify")
    .description("check an election's record, and print its result")
    .argument("<record>", "the record's folder or its board.jsonl, or the folder of an ElectionGuard 1.x record")
    .option("--receipt <file>", "check that a voter's saved receipt is in the record; may be repeated", repeated)
    .option("--fingerprint <hex>", "the election's fingerprint from a voting link, which the record must have")
    .option("--json", "print the verdict as JSON")
    .option("--csv <file>", "write the decrypted votes of the contests that were shuffled")
    .option("--counts <folder>", "write each contest's counts, rounds, pairs or grades as CSV")
    .option("--blt <folder>", "write each contest's shuffled rankings as BLT, for a recount")
    .action(async (path: string, flags: VerifyFlags) => (await import("../commands/verify.js")).verify(path, flags));
}
