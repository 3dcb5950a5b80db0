import { openStore, startBox } from "@ostrakon/ballot-box";
import { locationName } from "@ostrakon/server-kit/database";
import { boxDatabase, openDataFolder, shareOperatorToken, tokenNotice } from "../servers/data-folder.js";
import type { StorageFlags } from "../servers/data-folder.js";
import type { DataFlags } from "../options.js";
import { pagesOf } from "../servers/built-pages.js";
import { runUntilStopped, serviceOptions } from "../servers/serving.js";

export async function box(flags: DataFlags & StorageFlags): Promise<void> {
  const { data, database, threads } = flags;
  const options = await serviceOptions("ballot-box", flags);
  const location = boxDatabase(flags);
  const name = locationName(location);
  const own = await openDataFolder(data);
  const store = await openStore(location);
  const operatorToken =
    database === undefined
      ? own
      : await shareOperatorToken(store, data, own).catch(async (error: unknown) => {
          // Open connections would keep the process alive.
          await store.close();
          throw error;
        });
  options.log.info(`The boards are kept in ${name}.`);
  options.log.info(tokenNotice(data));
  await runUntilStopped(await startBox({ ...options, store, operatorToken, threads, pages: pagesOf("client") }));
}
