import { randomBytes } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Store } from "@ostrakon/ballot-box";
import type { Location } from "@ostrakon/server-kit/database";
import { UsageError } from "../errors.js";
import { readTokenFile } from "../files/token-file.js";

export interface StorageFlags {
  readonly data: string;
  /** A PostgreSQL URL, in place of SQLite in the data folder. */
  readonly database?: string;
}

const MIN_TOKEN_LENGTH = 16;
const TOKEN = "operator-token";

function folderOf(data: string): string {
  // The URL's password would become a folder's name, and stand in messages.
  if (/^postgres(ql)?:\//i.test(data)) throw new UsageError("--data takes a folder. A box takes a URL as --database.");
  return data;
}

export const boxDatabase = ({ data, database }: StorageFlags): Location =>
  database === undefined ? join(folderOf(data), "box.sqlite") : { url: database };

export const codesDatabase = ({ data }: StorageFlags): string => join(folderOf(data), "codes.sqlite");

export async function makeDataFolder(data: string): Promise<void> {
  await mkdir(folderOf(data), { recursive: true, mode: 0o700 });
}

const writeToken = (data: string, token: string): Promise<void> =>
  writeFile(join(data, TOKEN), `${token}\n`, { mode: 0o600 });

/** Tells the operator where to find the token, and never the token itself. */
export const tokenNotice = (data: string): string =>
  `To create an election, an officer needs the token in ${process.env.OSTRAKON_OPERATOR_TOKEN === undefined ? join(data, TOKEN) : "OSTRAKON_OPERATOR_TOKEN"}.`;

/** The token in a server's data folder, which is written there on first use. */
export async function ensureOperatorToken(data: string): Promise<string> {
  const file = join(data, TOKEN);
  // The file is empty after a start on a full disk.
  const kept = existsSync(file) ? await readTokenFile(file) : "";
  const token = kept || randomBytes(24).toString("hex");
  if (!kept) await writeToken(data, token);
  return token;
}

/** Creates the folder if need be, and gives the operator's token. */
export async function openDataFolder(data: string): Promise<string> {
  await makeDataFolder(data);
  const token = process.env.OSTRAKON_OPERATOR_TOKEN ?? (await ensureOperatorToken(data));
  if (token.length < MIN_TOKEN_LENGTH) {
    throw new UsageError(`The operator's token needs ${MIN_TOKEN_LENGTH} characters or more.`);
  }
  return token;
}

/**
 * Gives the token that all boxes on one database share. It is the first box's `own`, until `OSTRAKON_OPERATOR_TOKEN`
 * replaces it. Each box copies it to its data folder, where the operator looks for it.
 */
export async function shareOperatorToken(store: Store, data: string, own: string): Promise<string> {
  if (process.env.OSTRAKON_OPERATOR_TOKEN !== undefined) {
    await store.replaceSetting(TOKEN, own);
    return own;
  }
  const shared = await store.setting(TOKEN, own);
  if (shared !== own) await writeToken(data, shared);
  return shared;
}
