import { InvalidArgumentError, type Command } from "commander";
import type { AttendFlags, JoinFlags, PasswordFlags } from "../commands/guardian.js";
import { DEFAULT_KEY_FILE } from "../guardian/default-key-file.js";
import { groupOf } from "./groups.js";

function webAddress(text: string): string {
  if (URL.canParse(text) && /^https?:/i.test(text)) return text;
  throw new InvalidArgumentError("Expected an address like https://vote.example.org.");
}

function electionId(text: string): string {
  if (/^[0-9a-f]{32}$/i.test(text)) return text.toLowerCase();
  throw new InvalidArgumentError("Expected the 32 letters and digits that follow /guardian/ in the election's link.");
}

export function declareGuardian(program: Command): void {
  const commands = (): Promise<typeof import("../commands/guardian.js")> => import("../commands/guardian.js");
  const declare = (name: string, description: string): Command =>
    groupOf(program, "guardian")
      .command(name)
      .description(description)
      .option("--key <file>", "your key file", DEFAULT_KEY_FILE)
      .option("--password-file <file>", "a file with its password (default: OSTRAKON_PASSWORD, or a prompt)");

  declare("join", "make your key file, and the card to send to the officer")
    .argument("<link>", "the guardians' link, from the officer")
    .requiredOption("--name <name>", "your name, as everybody will see it")
    .action(async (link: string, flags: JoinFlags) => (await commands()).join(link, flags));

  declare("attend", "check the board of each of your elections, and do all that is your turn")
    .option("--wait", "stay until the key is made, or after the close until the votes are counted")
    .option("--board <hash>", "agree to decrypt the closed board with this hash, without being asked")
    .option("--election <id>", "attend only this one of your team's elections", electionId)
    .option("--box <url>", "the ballot box's address, if it has moved", webAddress)
    .action(async (flags: AttendFlags) => (await commands()).attend(flags));

  declare("password", "write a copy of your key file under a new password")
    .argument("<copy>", "the file to write")
    .option("--new-password-file <file>", "a file with the new password (default: a prompt)")
    .action(async (copy: string, flags: PasswordFlags) => (await commands()).changePassword(copy, flags));
}
