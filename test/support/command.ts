import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const OSTRAKON = join(root, "api/ostrakon.js");

/** A folder, and a function that removes it. */
export function scratchFolder() {
  const path = mkdtempSync(join(tmpdir(), "ostrakon-test-"));
  return { path, remove: () => rmSync(path, { recursive: true, force: true }) };
}

/** Runs `ostrakon` to its end. */
export const ostrakon = (args, env = {}, cwd = undefined) =>
  new Promise((resolve) => {
    execFile(process.execPath, [OSTRAKON, ...args], { env: { ...process.env, ...env }, cwd }, (error, stdout, stderr) =>
      resolve({ status: error?.code ?? 0, stdout, stderr }),
    );
  });

const STOP_EVENTS = ["SIGINT", "SIGTERM", "SIGHUP", "disconnect"];

/**
 * The same in this process, which is much quicker, and has the test's clock and `fetch`. It borrows the process's output,
 * environment and working folder, so two runs must not overlap.
 */
export async function ostrakonInProcess(args, env = {}, cwd = process.cwd()) {
  const { runProgram } = await import("../../cli/dist/run-program.js");
  const output = { stdout: "", stderr: "" };
  const writeTo = (stream, end) => (text, onWritten) => {
    output[stream] += `${text ?? ""}${end}`;
    if (typeof onWritten === "function") process.nextTick(onWritten);
    return true;
  };
  const replacements = [
    [console, "log", writeTo("stdout", "\n")],
    [console, "error", writeTo("stderr", "\n")],
    [process.stdout, "write", writeTo("stdout", "")],
    [process.stderr, "write", writeTo("stderr", "")],
    [process, "env", { ...process.env, ...env }],
  ];
  const originals = replacements.map(([owner, name]) => [owner, name, owner[name]]);
  const [home, listeners] = [process.cwd(), STOP_EVENTS.flatMap((event) => process.listeners(event))];
  try {
    for (const [owner, name, value] of replacements) owner[name] = value;
    process.chdir(cwd);
    await runProgram(args);
    return { status: process.exitCode ?? 0, ...output };
  } finally {
    for (const [owner, name, value] of originals) owner[name] = value;
    process.chdir(home);
    process.exitCode = undefined;
    // A command that waits for Ctrl-C expects the process to end with it.
    for (const event of STOP_EVENTS)
      for (const listener of process.listeners(event)) if (!listeners.includes(listener)) process.off(event, listener);
    process.channel?.ref();
  }
}

/** Starts an `ostrakon` server on a free port, and waits for the first `count` lines that it prints. */
export async function ostrakonServer(args, { count = 1, env = {}, cwd } = {}) {
  const child = spawn(process.execPath, [OSTRAKON, ...args, "--port", "0"], { env: { ...process.env, ...env }, cwd });
  const exited = once(child, "close");
  let log = "";
  child.stderr.on("data", (text) => (log += text));
  const lines = [];
  for await (const line of createInterface(child.stdout)) if (lines.push(line) === count) break;
  child.stdout.resume();
  if (lines.length < count) throw new Error(`ostrakon ${args[0]} did not start: ${await exited.then(() => log)}`);
  return {
    url: lines[0],
    lines,
    pid: child.pid,
    log: () => log,
    /** Resolves to the exit status. */
    async stop(signal = "SIGTERM") {
      child.kill(signal);
      return (await exited)[0];
    },
  };
}

/** The value of a Prometheus metric, summed over its labels. */
export async function metric(url, name) {
  const lines = (await (await fetch(`${url}/metrics`)).text()).split("\n");
  const own = lines.filter((line) => line.startsWith(`${name} `) || line.startsWith(`${name}{`));
  return own.reduce((sum, line) => sum + Number(line.split(" ").at(-1)), 0);
}
