import { vi } from "vitest";
import { runProgram } from "../../cli/dist/run-program.js";

/** Runs a command that ends by itself, without the cost of a process. Only one can run at a time. */
export async function runInProcess(args) {
  const output = { stdout: "", stderr: "" };
  const spies = [
    vi.spyOn(console, "log").mockImplementation((text) => (output.stdout += `${text}\n`)),
    vi.spyOn(console, "error").mockImplementation((text) => (output.stderr += `${text}\n`)),
    vi.spyOn(process.stderr, "write").mockImplementation((text) => Boolean((output.stderr += text))),
  ];
  try {
    await runProgram(args);
    return { status: process.exitCode ?? 0, ...output };
  } finally {
    process.exitCode = undefined;
    for (const spy of spies) spy.mockRestore();
  }
}
