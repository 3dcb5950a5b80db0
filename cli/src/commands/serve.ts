import { randomBytes } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { openSqlite, startBox } from "@ostrakon/ballot-box";
import { UsageError } from "../errors.js";
import type { ServerFlags } from "../options.js";
import { pagesOf, runUntilStopped, serviceOptions } from "../serving.js";

const MIN_TOKEN_LENGTH = 16;

/** The token in a data folder, which is written there on first use. */
export async function operatorTokenIn(data: string): Promise<string> {
  const file = join(data, "operator-token");
  if (!existsSync(file)) await writeFile(file, `${randomBytes(24).toString("hex")}\n`, { mode: 0o600 });
  return (await readFile(file, "utf8")).trim();
}

export async function serve(flags: ServerFlags & { readonly data: string }): Promise<void> {
  const { data, threads } = flags;
  const options = await serviceOptions("ballot-box", flags);
  await mkdir(data, { recursive: true, mode: 0o700 });
  const operatorToken = process.env.OSTRAKON_OPERATOR_TOKEN ?? (await operatorTokenIn(data));
  if (operatorToken.length < MIN_TOKEN_LENGTH) {
    throw new UsageError(`The operator's token needs ${MIN_TOKEN_LENGTH} characters or more.`);
  }
  const store = await openSqlite(join(data, "box.sqlite"));
  await runUntilStopped(await startBox({ ...options, store, operatorToken, threads, pages: pagesOf("client") }));
}
