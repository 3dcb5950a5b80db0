import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { inScratch } from "./sources.js";

/** A user's empty project outside the checkout. Its programs run in `env`, until `stop`. */
export class Project {
  #running = new Set();

  constructor(name, env) {
    this.env = env;
    this.folder = inScratch(name);
    this.installed = join(this.folder, "node_modules/ostrakon");
    this.command = join(this.folder, "node_modules/.bin/ostrakon");
    mkdirSync(this.folder);
    writeFileSync(join(this.folder, "package.json"), JSON.stringify({ private: true, type: "module" }));
  }

  #start(program, args) {
    const child = spawn(program, args, { cwd: this.folder, env: this.env, stdio: ["ignore", "pipe", "pipe"] });
    const output = { stdout: "", stderr: "" };
    for (const stream of ["stdout", "stderr"]) child[stream].on("data", (text) => (output[stream] += text));
    const ended = once(child, "close").then(([status]) => ({ status, ...output }));
    const running = { child, output, ended };
    this.#running.add(running);
    return running;
  }

  /** Runs a program to its end, and gives its status and output. */
  attempt(program, args) {
    return this.#start(program, args).ended;
  }

  /** Runs a program that must succeed, and gives what it printed. */
  async run(program, args) {
    const { status, stdout, stderr } = await this.attempt(program, args);
    if (status !== 0) throw new Error(`${program} ${args.join(" ")} ended with ${status}:\n${stdout}${stderr}`);
    return stdout;
  }

  /** Starts one of the installed command's servers on a free port, and waits for the first `count` lines. */
  async serve(args, count = 1) {
    const { child, output, ended } = this.#start(this.command, [...args, "--port", "0"]);
    const lines = () => output.stdout.split("\n").slice(0, -1);
    const isOver = () => child.exitCode !== null || child.signalCode !== null;
    await expect.poll(() => lines().length >= count || isOver(), { timeout: 180_000 }).toBe(true);
    if (isOver()) throw new Error(`ostrakon ${args[0]} did not start:\n${output.stderr}`);
    return { url: lines()[0], lines: lines(), log: () => output.stderr, stop: () => (child.kill(), ended) };
  }

  async stop() {
    for (const { child } of this.#running) child.kill();
    await Promise.allSettled([...this.#running].map(({ ended }) => ended));
    this.#running.clear();
  }
}
