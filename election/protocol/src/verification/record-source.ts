import type { BoardSource } from "../board/source.js";
import { readLines } from "../encoding/lines.js";

/** The board in a saved record. `readBytes` starts at the record's beginning each time that it is called. */
export const recordSource = (readBytes: () => AsyncIterable<Uint8Array>): BoardSource =>
  async function* (from) {
    let position = 0;
    for await (const line of readLines(readBytes())) if (position++ >= from) yield line;
  };
