import { join } from "node:path";
import { openCodeStore, startCodeService } from "@ostrakon/code-service";
import { openDataFolder } from "../data-folder.js";
import type { DataFlags } from "../options.js";
import { runUntilStopped, serviceOptions } from "../serving.js";

export async function codeService(flags: DataFlags): Promise<void> {
  const options = await serviceOptions("code-service", flags);
  const operatorToken = await openDataFolder(flags.data);
  const store = await openCodeStore(join(flags.data, "codes.sqlite"));
  await runUntilStopped(await startCodeService({ ...options, store, operatorToken, threads: flags.threads }));
}
