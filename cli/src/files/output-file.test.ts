import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { beforeEach, describe, expect, test } from "vitest";
import { explain } from "../errors.js";
import { PRIVATE, writeNew, writeWhole } from "./output-file.js";

let folder, file;
beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), "ostrakon-test-"));
  file = join(folder, "codes.csv");
  return () => rmSync(folder, { recursive: true });
});

describe.each([writeNew, writeWhole])("$name", (write) => {
  test("leaves no part of its secrets behind when their source fails", async () => {
    function* pieces() {
      yield "a code";
      throw new Error("The source failed.");
    }
    await expect(write(file, pieces(), PRIVATE)).rejects.toThrow("The source failed.");
    expect(readdirSync(folder)).toEqual([]);
  });

  test("keeps a file private, whatever a crash has left", async () => {
    writeFileSync(`${file}.partial`, "older", { mode: 0o644 });
    await write(file, ["a", "b"], PRIVATE);
    expect([readFileSync(file, "utf8"), statSync(file).mode & 0o777]).toEqual(["ab", PRIVATE]);
  });

  test("takes no dash for a file's name", () => {
    const script = `
      import { ${write.name} as write } from ${JSON.stringify(new URL("../../dist/files/output-file.js", import.meta.url))};
      await write("-", ["a code"]).catch((error) => console.log(error.message));`;
    const run = spawnSync(process.execPath, ["--input-type=module", "--eval", script], { cwd: folder });
    expect([readdirSync(folder), String(run.stdout)]).toEqual([
      [],
      expect.stringContaining("standard input or output"),
    ]);
  });

  test("does not put a file in the place of a pipe", async () => {
    spawnSync("mkfifo", [file]);
    await expect(write(file, ["a"])).rejects.toThrow(/exists already|is a pipe or a device/);
    expect(statSync(file).isFIFO()).toBe(true);
  });

  test("names the user's file in an error", async () => {
    const lost = join(folder, "gone", "codes.csv");
    expect(await write(lost, ["a"]).catch(explain)).toBe(`Cannot use ${lost}: there is no such file or folder.`);
  });
});

test("a new file does not replace one that appears while it is written", async () => {
  function* pieces() {
    writeFileSync(file, "theirs");
    yield "ours";
  }
  await expect(writeNew(file, pieces())).rejects.toThrow("exists already");
  expect([readdirSync(folder), readFileSync(file, "utf8")]).toEqual([["codes.csv"], "theirs"]);
});

test.for([
  ["SIGINT", 130],
  ["SIGTERM", 143],
])("%s in the middle of a file leaves nothing of it", ([signal, status]) => {
  const script = `
    import { writeNew } from ${JSON.stringify(new URL("../../dist/files/output-file.js", import.meta.url))};
    await writeNew(process.argv[1], async function* () {
      yield "a code";
      process.kill(process.pid, "${signal}");
      await new Promise((resume) => setTimeout(resume, 60_000));
    }());`;
  expect(spawnSync(process.execPath, ["--input-type=module", "--eval", script, file]).status).toBe(status);
  expect(readdirSync(folder)).toEqual([]);
});
