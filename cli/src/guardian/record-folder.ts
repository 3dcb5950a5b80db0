/** A guardian's copy of the board, which lies beside the key file, as the notes do. */
import { realpath, statfs } from "node:fs/promises";
import { dirname, join } from "node:path";
import { notesName, type Identity } from "@ostrakon/guardian";
import { withRecordFolder } from "@ostrakon/observer";
import type { BoardCopy } from "@ostrakon/transport";
import { printable } from "../terminal/printable.js";

/** Nothing is signed unless the notes can be written, so the copy must not fill their disk. */
const ROOM_FOR_NOTES = 16 * 2 ** 20;

const withRoomForNotes = (copy: BoardCopy, folder: string): BoardCopy => ({
  lines: copy.lines,
  lastLine: () => copy.lastLine(),
  setAside: () => copy.setAside(),
  async append(lines) {
    const { bavail, bsize } = await statfs(folder);
    const needed = lines.reduce((sum, line) => sum + Buffer.byteLength(line), ROOM_FOR_NOTES);
    if (bavail * bsize < needed) throw new Error("The disk is nearly full.");
    await copy.append(lines);
  },
});

/** Runs `use` with the copy, and then says where that is. If its folder cannot be used, `use` runs without one. */
export async function withBoardCopy<T>(
  keyFile: string,
  identity: Identity,
  election: string,
  use: (copy?: BoardCopy) => Promise<T>,
): Promise<T> {
  const name = election === identity.election ? notesName(identity) : `${notesName(identity)}-${election}`;
  const folder = join(dirname(await realpath(keyFile)), `${name}.record`);
  let isOpen = false;
  return withRecordFolder(folder, async (copy) => {
    isOpen = true;
    try {
      return await use(withRoomForNotes(copy, folder));
    } finally {
      if (await copy.lastLine())
        console.error(
          `Your copy of the board is the folder ${printable(folder)}. It holds no secret. Keep it: if the ballot box loses the election, this brings it back.`,
        );
    }
  }).catch((error: unknown) => {
    if (isOpen) throw error;
    console.error(`Warning: No copy of the board is kept. ${printable((error as Error).message)}`);
    return use();
  });
}
