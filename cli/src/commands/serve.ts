import { join } from "node:path";
import { openSqlite, startBox } from "@ostrakon/ballot-box";
import { openDataFolder } from "../data-folder.js";
import type { DataFlags } from "../options.js";
import { pagesOf, runUntilStopped, serviceOptions } from "../serving.js";

export async function serve(flags: DataFlags): Promise<void> {
  const { data, threads } = flags;
  const options = await serviceOptions("ballot-box", flags);
  const operatorToken = await openDataFolder(data);
  const store = await openSqlite(join(data, "box.sqlite"));
  await runUntilStopped(await startBox({ ...options, store, operatorToken, threads, pages: pagesOf("client") }));
}
