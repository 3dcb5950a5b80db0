/** Runs the `dieharder` program, and reads what it prints. */
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";

const COLUMNS = ["-c", ",", "-D", "test_name", "-D", "psamples", "-D", "pvalues"];
const RAW_STANDARD_INPUT = ["-g", "200"];

export function dieharderVersion() {
  const { stdout, error } = spawnSync("dieharder", ["-l"], { encoding: "utf8" });
  if (error?.code === "ENOENT") {
    throw new Error("Dieharder is not installed. On Debian or Ubuntu: apt-get install dieharder");
  }
  if (error) throw error;
  return /version (\S+)/.exec(stdout)?.[1] ?? "of unknown version";
}

/** One test on the next bytes of `stream`, which stays open. A file would be rewound when it ran out; a pipe cannot be. */
export async function runTest(stream, { id, tuple, samples }) {
  const settings = Object.entries({ "-d": id, "-n": tuple, "-p": samples }).filter(([, value]) => value !== undefined);
  const child = spawn("dieharder", [...RAW_STANDARD_INPUT, ...COLUMNS, ...settings.flat().map(String)]);
  // Dieharder closes the pipe when it has read enough.
  child.stdin.on("error", () => undefined);
  stream.pipe(child.stdin);
  const [output, complaint, [status]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, "close"),
  ]);
  stream.unpipe(child.stdin);
  const rows = [...output.matchAll(/^ *\w+, *(\d+), *([01]\.\d+)/gm)];
  // Dieharder exits with 0 when its input ends early.
  if (status !== 0 || complaint || rows.length === 0) {
    throw new Error(`Dieharder gave no result for test ${id}: ${(complaint || output).trim()}`);
  }
  return { pValues: rows.map((row) => Number(row[2])), samples: Number(rows[0][1]), bytes: child.stdin.bytesWritten };
}
