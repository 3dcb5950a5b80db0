import { fork, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { createRequire } from "node:module";
import { createInterface } from "node:readline";
import { UsageError } from "../errors.js";

const MAIN = createRequire(import.meta.url).resolve("@ostrakon/cli");
export const QUIET = ["--port", "0", "--log-level", "warn"];
const KILL_AFTER_MS = 3000;

/** Servers that run as `ostrakon` commands in processes of their own. They also stop if this process is killed. */
export class Children {
  readonly #running = new Set<ChildProcess>();

  /** Resolves to the URL that the command prints once it listens. */
  start(args: readonly string[]): Promise<string> {
    // Settings meant for a real server must not reach these.
    const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith("OSTRAKON_")));
    const child = fork(MAIN, args, { env, execArgv: [], stdio: ["ignore", "pipe", "inherit", "ipc"] });
    this.#running.add(child);
    return new Promise((resolve, reject) => {
      if (child.stdout) createInterface(child.stdout).once("line", resolve);
      child.once("error", reject).once("exit", () => {
        this.#running.delete(child);
        reject(new UsageError(`ostrakon ${args[0]} did not start.`));
      });
    });
  }

  async stop(): Promise<void> {
    await Promise.all(
      Array.from(this.#running, async (child) => {
        const timer = setTimeout(() => child.kill("SIGKILL"), KILL_AFTER_MS);
        child.kill();
        await once(child, "exit");
        clearTimeout(timer);
      }),
    );
  }
}
