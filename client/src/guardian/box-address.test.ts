import { expect, test } from "vitest";
import { boxAddressIn } from "./box-address.js";

test.for([
  ["https://vote.example.org", "https://vote.example.org"],
  [" https://example.org/box/ ", "https://example.org/box"],
  ["https://example.org/box/guardian/0a\n1b/#team=2c", "https://example.org/box"],
  ["vote.example.org", undefined],
  ["https://", undefined],
  ["file:///guardian/0a/", undefined],
])("the box's address in %j is %s", ([text, address]) => expect(boxAddressIn(text)).toBe(address));
