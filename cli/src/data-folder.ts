import { randomBytes } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { UsageError } from "./errors.js";

const MIN_TOKEN_LENGTH = 16;

/** The token in a server's data folder, which is written there on first use. */
export async function operatorTokenIn(data: string): Promise<string> {
  const file = join(data, "operator-token");
  if (!existsSync(file)) await writeFile(file, `${randomBytes(24).toString("hex")}\n`, { mode: 0o600 });
  return (await readFile(file, "utf8")).trim();
}

/** Creates the folder if need be, and gives the operator's token. */
export async function openDataFolder(data: string): Promise<string> {
  await mkdir(data, { recursive: true, mode: 0o700 });
  const token = process.env.OSTRAKON_OPERATOR_TOKEN ?? (await operatorTokenIn(data));
  if (token.length < MIN_TOKEN_LENGTH) {
    throw new UsageError(`The operator's token needs ${MIN_TOKEN_LENGTH} characters or more.`);
  }
  return token;
}
