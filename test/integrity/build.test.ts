import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { BELOW, filesIn, listOf } from "../support/built-files.js";
import { root } from "../support/command.js";

test("the build lists every file of the pages, in the format of sha256sum", () => {
  expect(readFileSync(join(root, "client/dist/SHA256SUMS"), "utf8")).toBe(listOf(join(root, "client/dist")));
});

test("what the compiler hands to the bundler holds no path of this machine", () => {
  const scripts = BELOW.map((workspace) => join(root, workspace, "dist")).flatMap((dist) =>
    filesIn(dist).flatMap((name) => (name.endsWith(".js") ? join(dist, name) : [])),
  );
  expect(scripts.length).toBeGreaterThan(100);
  // In an image the root is /app, which is also part of other words.
  const path = new RegExp(`(?<![\\w./])${root.replace(/\W/g, "\\$&")}`);
  expect(scripts.filter((file) => path.test(readFileSync(file, "utf8")))).toEqual([]);
});
