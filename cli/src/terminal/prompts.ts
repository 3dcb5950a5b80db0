/** Passwords and answers. A password is never an argument, which other users and the shell's history would see. */
import { createInterface } from "node:readline";
import { Writable } from "node:stream";
import { PASSWORD_LENGTH } from "@ostrakon/guardian";
import { UsageError } from "../errors.js";
import { readSecretLines } from "../files/secret-file.js";

export const hasTerminal = (): boolean => process.stdin.isTTY;

/** The line that is typed, or nothing at the end of input. */
export function ask(question: string, { hidden = false } = {}): Promise<string> {
  const nowhere = new Writable({
    write(_chunk, _encoding, done) {
      done();
    },
  });
  const reader = createInterface({ input: process.stdin, output: hidden ? nowhere : process.stderr, terminal: true });
  if (hidden) process.stderr.write(question);
  return new Promise((resolve) => {
    reader.question(question, (answer) => {
      resolve(answer);
      reader.close();
    });
    reader.on("close", () => {
      if (hidden) process.stderr.write("\n");
      resolve("");
    });
    // The terminal is in raw mode, so Ctrl-C comes as a key.
    reader.on("SIGINT", () => {
      process.stdin.setRawMode(false);
      process.kill(process.pid, "SIGINT");
    });
  });
}

export async function readPassword(file: string): Promise<string> {
  const lines = await readSecretLines(file, "a password file");
  if (lines.length !== 1) throw new UsageError(`${file} must hold the password on one line, and nothing else.`);
  return lines[0];
}

/** The password from the file or the environment. Undefined means that the terminal should be asked. */
export async function givenPassword(file: string | undefined): Promise<string | undefined> {
  if (file !== undefined) return readPassword(file);
  const { OSTRAKON_PASSWORD: password } = process.env;
  if (password) return password;
  if (hasTerminal()) return undefined;
  throw new UsageError("There is no terminal to ask for the password. Use --password-file, or set OSTRAKON_PASSWORD.");
}

export async function askNewPassword(): Promise<string> {
  const password = await ask(`Choose a password of ${PASSWORD_LENGTH.min} characters or more: `, { hidden: true });
  if (password === (await ask("Type it again: ", { hidden: true }))) return password;
  throw new UsageError("The two passwords differ. Nothing was written.");
}
