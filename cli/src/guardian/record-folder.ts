import { realpath } from "node:fs/promises";
import { dirname, join } from "node:path";
import { notesName, type Identity } from "@ostrakon/protocol";

/** Where a guardian keeps its copy of the board: beside the key file, as the notes are. */
export const recordFolderOf = async (keyFile: string, identity: Identity): Promise<string> =>
  join(dirname(await realpath(keyFile)), `${notesName(identity)}.record`);
