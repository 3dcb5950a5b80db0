import { expect, test, vi } from "vitest";
import { printPieces } from "./long-output.js";

test("a long text goes on only once its last part is written, although a fast reader always leaves room", async () => {
  const parts = ["a", "b", "c"].map((letter) => letter.repeat(2 ** 16));
  const events = [];
  const write = vi.spyOn(process.stdout, "write").mockImplementation((text, onWritten) => {
    events.push(text[0]);
    process.nextTick(() => onWritten(events.push("written")));
    return true;
  });
  await printPieces(parts).finally(() => write.mockRestore());
  expect(events).toEqual(["a", "written", "b", "written", "c", "written"]);
});
