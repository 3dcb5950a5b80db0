import { expect, test } from "vitest";
import { firstOf, PackedList } from "./packed-list.js";

test.each([0, 1, 255, 256, 257, 600])("a packed list of %i items reads as an array does", (length) => {
  const items = Array.from({ length }, (_, i) => ({ i, text: `Zoë \ud800 ${i}` }));
  const list = new PackedList();
  for (const item of items) list.push(item);
  expect([list.length, [...list], firstOf(list, 300)]).toEqual([length, items, items.slice(0, 300)]);
  for (const index of [0, 599, 255, 256, -1, length, -length - 1]) expect(list.at(index)).toEqual(items.at(index));
});
