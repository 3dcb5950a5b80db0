import { openCodeStore, slotKeysFolder, startCodeService } from "@ostrakon/code-service";
import { codesDatabase, openDataFolder, tokenNotice } from "../servers/data-folder.js";
import type { DataFlags } from "../options.js";
import { runUntilStopped, serviceOptions } from "../servers/serving.js";

export async function codeService(flags: DataFlags): Promise<void> {
  const options = await serviceOptions("code-service", flags);
  const operatorToken = await openDataFolder(flags.data);
  const database = codesDatabase(flags);
  const store = await openCodeStore(database);
  options.log.info(`The keys and tables are kept in ${database}.`);
  options.log.info(`Each election's slot keys are kept in ${slotKeysFolder(database)}, which no backup includes.`);
  options.log.info(tokenNotice(flags.data));
  await runUntilStopped(await startCodeService({ ...options, store, operatorToken, threads: flags.threads }));
}
