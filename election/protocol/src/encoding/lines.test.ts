import fc from "fast-check";
import { expect, test } from "vitest";
import { MAX_ENTRY_CHARACTERS, readLines } from "./lines.js";

async function read(chunks) {
  const lines = [];
  for await (const line of readLines(chunks)) lines.push(line);
  return lines;
}

test("lines are the same however the file is saved and however it arrives", () => {
  const lines = ['{"a":"é😀 b"}', "[]", '"\u2028x"'];
  const encodings = fc.constantFrom(
    (text) => Buffer.from(text),
    (text) => Buffer.from(`\ufeff${text}`),
  );
  const ends = fc.constantFrom("\n", "\r\n", "\r", " \n\n");
  return fc.assert(
    fc.asyncProperty(encodings, ends, fc.boolean(), fc.integer({ min: 2, max: 9 }), async (encode, end, last, size) => {
      const bytes = encode(lines.join(end) + (last ? end : ""));
      const chunks = Array.from({ length: Math.ceil(bytes.length / size) }, (_, i) =>
        bytes.subarray(i * size, (i + 1) * size),
      );
      expect(await read(chunks)).toEqual(lines);
    }),
  );
});

test("an endless line is refused at the limit", async () => {
  function* endless() {
    for (;;) yield Buffer.alloc(2 ** 20, "a");
  }
  await expect(read(endless())).rejects.toThrow(`longer than ${MAX_ENTRY_CHARACTERS}`);
});

test.for(["\ufeff[]\n[]", "[]"])("UTF-16 is refused by name (%#)", async (text) => {
  await expect(read([Buffer.from(text, "utf16le")])).rejects.toThrow(/UTF-16.*as UTF-8/);
});

test("the lines before a zeroed one still arrive, so that the right entry is blamed", async () => {
  const lines = readLines([Buffer.from("[]\n\0\0\n[]\n")]);
  expect((await lines.next()).value).toBe("[]");
  await expect(lines.next()).rejects.toThrow("zero bytes");
});
