/** Files that an editor or a shell has saved in another encoding than UTF-8. */
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { readTokenFile } from "../../cli/dist/files/token-file.js";
import { readPassword } from "../../cli/dist/terminal/prompts.js";
import { ostrakonInProcess, root, scratchFolder } from "../support/command.js";
import { computeWithoutWorkers } from "../support/shortcuts.js";

beforeAll(computeWithoutWorkers);

const folder = scratchFolder();
afterAll(folder.remove);

let files = 0;
function saved(bytes) {
  const file = join(folder.path, `file-${++files}`);
  writeFileSync(file, bytes);
  return file;
}
const inUtf16 = (text) => Buffer.from(`\ufeff${text}`, "utf16le");

test.for([readTokenFile, readPassword])(
  "a secret is the same in each form of Unicode, and never guessed (%#)",
  async (read) => {
    const secret = "the é and the end";
    for (const bytes of [secret, `\ufeff\r\n ${secret}\r\n`, inUtf16(`${secret}\r\n`), inUtf16(secret).swap16()])
      expect(await read(saved(bytes))).toBe(secret);
    for (const bytes of [
      Buffer.from(secret, "latin1"),
      Buffer.from("plain", "utf16le"),
      inUtf16(secret).subarray(0, -1),
    ])
      await expect(read(saved(bytes))).rejects.toThrow(/file-\d+ is not .*Save it as UTF-8/);
  },
);

const stored = (name) => saved(inUtf16(readFileSync(join(root, "test/formats/1/homomorphic", name), "utf8")));

test("a record and a receipt that a Windows shell has saved in UTF-16 are verified", async () => {
  const { stdout } = await ostrakonInProcess([
    "verify",
    stored("record/board.jsonl"),
    "--receipt",
    stored("receipt.json"),
    "--json",
  ]);
  expect(JSON.parse(stdout)).toMatchObject({ valid: true, receipts: [{ standing: "counts" }] });
});

test("a key file in UTF-16 is read up to its password", async () => {
  const attend = ["guardian", "attend", "--key", stored("open/guardian/guardian-key.json")];
  expect((await ostrakonInProcess(attend, { OSTRAKON_PASSWORD: "not the right one" })).stderr).toMatch(
    /password is wrong/,
  );
});

test("a letter that is not Unicode gets a warning, with its words as they came out", async () => {
  const letter = saved(Buffer.from("Subject: Wahl\n\nViele Grüße, und hier ist der Link: {link}", "latin1"));
  const { stderr } = await ostrakonInProcess([
    "codes",
    "mail",
    "--dry-run",
    "--template",
    letter,
    "--office",
    folder.path,
  ]);
  expect(stderr).toMatch(/windows-1252, which gives "Viele Grüße"/);
});
