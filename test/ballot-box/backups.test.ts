import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { BOX_SCHEMA } from "@ostrakon/ballot-box";
import { openCodeStore } from "@ostrakon/code-service";
import { range } from "@ostrakon/crypto-lib";
import { backUp, restore } from "@ostrakon/server-kit/database";
import { ostrakonInProcess } from "../support/command.js";
import { DATABASES, newPath, PASSWORD, SQLITE } from "../support/databases.js";
import { sourceOf } from "../support/election.js";
import { boxOn, openElection, receiptsIn } from "../support/polling-place.js";

const refusal = (words) => ({ status: 2, stdout: "", stderr: expect.stringContaining(words) });
const reading = (lines) => () => sourceOf(lines)(0);

/** `meanwhile` runs once the backup has begun. */
async function backupOf({ location }, meanwhile) {
  const lines = [];
  await backUp(location, BOX_SCHEMA, async (pieces) => {
    for await (const piece of pieces) if (lines.push(piece.trimEnd()) === 1) await meanwhile?.();
  });
  return lines;
}

function sealed(values) {
  const lines = values.map((value) => JSON.stringify(value));
  const hash = createHash("sha256").update(`${lines.join("\n")}\n`);
  return [...lines, JSON.stringify({ sha256: hash.digest("hex") })];
}

const OLD = {
  kind: "ostrakon backup",
  format: 1,
  migrations: ["001-board"],
  time: "2027-03-01T08:00:00.000Z",
  rows: 1,
};
const ROW = { table: "settings", row: { name: "note", value: "kept" } };

for (const from of DATABASES) {
  // A backup has one format for both kinds, so these moves try each kind as source and as target.
  for (const to of DATABASES.filter((kind) => kind !== from)) {
    test.skipIf(from.skip || to.skip)(`an election moves from ${from.name} to ${to.name}, and goes on`, async () => {
      const [source, target, file] = [await from.create(), await to.create(), newPath()];
      const box = await boxOn(source);
      const { manifest, ballots, post, audit } = await openElection(box, 2, {
        title: { en: "\u0000\ud800\u2028 Zoë" },
      });
      const [before, after] = await ballots(2);
      const answers = [await post(box, before)];
      await box.store.deposit(manifest.id, [{ credential: "cc", sealed: "aa" }]);

      const saved = await ostrakonInProcess(["box", "backup", file, ...source.flags]);
      expect([saved.status, statSync(file).mode & 0o777]).toEqual([0, 0o600]);
      const restored = await ostrakonInProcess(["box", "restore", file, ...target.flags]);
      expect(restored).toMatchObject({ status: 0, stderr: expect.stringContaining("Receipts given after") });
      expect(JSON.stringify([saved, restored])).not.toContain(PASSWORD);

      const successor = await boxOn(target);
      expect(await post(successor, before)).toEqual(answers[0]);
      answers.push(await post(successor, after));
      expect((await audit(successor, receiptsIn(answers))).turnout).toBe(2);
      expect(await successor.store.readFinalisationCode(manifest.id, "cc")).toBe("aa");
    });
  }

  describe.skipIf(from.skip)(`on ${from.name}`, () => {
    test("a backup is of one moment, and holds up no write", async () => {
      const database = await from.create();
      const { store } = await boxOn(database);
      const append = (position) => store.append("e", { position, messageId: `${position}`, line: "", receipt: "" });
      for (const position of range(40)) await append(position);
      const lines = await backupOf(database, () => append(40).then(() => store.setting("later", "")));
      expect([lines.length, (await backupOf(database)).length]).toEqual([43, 45]);
    });

    test("a backup overwrites nothing, and a restore needs an empty database", async () => {
      const [database, file] = [await from.create(), newPath()];
      const run = (command) => ostrakonInProcess(["box", command, file, ...database.flags]);
      expect(await run("backup")).toEqual(refusal("nothing to back up"));
      expect([existsSync(file), existsSync(database.data)]).toEqual([false, false]);
      await boxOn(database);
      const [before, text] = [await backupOf(database), sealed([OLD, ROW]).join("\n")];
      writeFileSync(file, text);
      expect(await run("backup")).toEqual(refusal("exists already"));
      expect(readFileSync(file, "utf8")).toBe(text);
      expect(await run("restore")).toEqual(refusal("is not empty"));
      expect((await backupOf(database)).slice(1, -1)).toEqual(before.slice(1, -1));
    });

    test("a cut-off, damaged or foreign backup is refused whole, and an old one is migrated", async () => {
      const database = await from.create();
      mkdirSync(database.data);
      const whole = sealed([OLD, ROW]);
      const [heading, row, seal] = whole;
      const readings = [whole, [heading, row]];
      for (const [lines, words] of [
        [reading([]), "is empty"],
        [reading(["name,email"]), "does not begin as"],
        [reading([heading, row]), "cut off after line 2"],
        [reading([heading, row.slice(0, 20)]), "at line 2"],
        [reading([heading, seal]), "at line 2"],
        [reading([...whole, row]), "at line 4"],
        [reading([heading, row.replace("kept", "kelp"), seal]), "checksum"],
        [reading(sealed([{ ...OLD, format: 2 }, ROW])), "newer version"],
        [reading(sealed([{ ...OLD, migrations: ["001-board", "002-other"] }, ROW])), "newer version"],
        [reading(sealed([{ ...OLD, migrations: ["001-code-tables"] }, ROW])), "another part of Ostrakon"],
        // The file changes between its two readings.
        [() => reading(readings.shift())(), "cut off after line 2"],
      ]) {
        await expect(restore(database.location, BOX_SCHEMA, lines)).rejects.toThrow(words);
      }

      const file = newPath();
      writeFileSync(file, `\ufeff${whole.join("\r\n")}\r\n`);
      expect((await ostrakonInProcess(["box", "restore", file, ...database.flags])).status).toBe(0);
      const [migrated, ...rest] = await backupOf(database);
      expect([JSON.parse(migrated).migrations, rest[0]]).toEqual([Object.keys(BOX_SCHEMA.migrations), row]);
    });
  });
}

test("the code service has backups too, which a box refuses", async () => {
  const [from, to, file] = [newPath(), newPath(), newPath()];
  mkdirSync(from);
  const original = await openCodeStore(join(from, "codes.sqlite"));
  await original.setting("seed", "first");
  await original.enrol("e", [{ credential: "cc" }]);
  expect((await ostrakonInProcess(["code-service", "backup", file, "--data", from])).status).toBe(0);
  await original.close();
  expect(await ostrakonInProcess(["box", "restore", file, ...(await SQLITE.create()).flags])).toEqual(
    refusal("another part"),
  );
  expect((await ostrakonInProcess(["code-service", "restore", file, "--data", to])).stderr).toContain(
    "codes of two ballots",
  );
  const copy = await openCodeStore(join(to, "codes.sqlite"));
  expect([await copy.setting("seed", "second"), await copy.voter("e", "cc")]).toEqual(["first", { credential: "cc" }]);
  await copy.close();
});
