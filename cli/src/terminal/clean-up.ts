import { constants } from "node:os";
// Lets `process.exit` end the process cleanly after its terminal has closed.
import "./hang-up.js";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
const pending = new Set<() => void>();

/** Left to itself, a signal ends the process without an `exit` event. A command that listens for it stops in its own way. */
function onSignal(signal: (typeof SIGNALS)[number]): void {
  if (process.listenerCount(signal) === 1) process.exit(128 + constants.signals[signal]);
}

/** Runs `cleanUp` when the process ends, by Ctrl-C too. Returns a function that cancels this. */
export function cleanUpAtExit(cleanUp: () => void): () => void {
  if (pending.size === 0) for (const signal of SIGNALS) process.on(signal, onSignal);
  pending.add(cleanUp);
  process.on("exit", cleanUp);
  return () => {
    process.off("exit", cleanUp);
    pending.delete(cleanUp);
    if (pending.size === 0) for (const signal of SIGNALS) process.off(signal, onSignal);
  };
}
