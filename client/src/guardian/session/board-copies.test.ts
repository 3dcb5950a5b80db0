import { expect, test, vi } from "vitest";
import { BoardCopies } from "./board-copies.js";

const batchOf = (owner, copy, end) => ({ owner, copy, start: 0, end, time: "", text: new Blob([]) });
vi.mock("./board-store.js", () => ({
  loadBatches: async () => [batchOf("ada", 0, 5), batchOf("ada", 1, 4), batchOf("bo", 0, 9)],
}));

test.for([
  ["ada", 4],
  ["bo", 9],
])(
  "where guardians share a browser, %s is first offered the board that they checked last",
  async ([owner, entries]) => {
    const copies = new BoardCopies("e");
    await copies.open(owner);
    expect(copies.files).toHaveLength(3);
    expect(copies.files[0].entries).toBe(entries);
  },
);
