import { pino, type Logger } from "pino";

export type { Logger };

type LogLevel = "debug" | "info" | "warn" | "error" | "silent";

const dropLine = (): void => undefined;

let unwritten = "";

function flush(): void {
  if (unwritten) process.stderr.write(unwritten);
  unwritten = "";
}

/** A group of ballots is answered in one turn of the event loop, and its lines then share one call to the system. */
function write(line: string): void {
  if (!unwritten) setImmediate(flush);
  unwritten += line;
}

/**
 * JSON lines on standard error. Nothing from a request's body, address or headers is ever passed to it.
 * pino's own stream would keep each line that it cannot write, and retry for ever when the process exits.
 */
export function createLogger(name: string, level: LogLevel = "info"): Logger {
  // Without a listener, a failed write to a full disk or a closed terminal would end the process.
  if (!process.stderr.listeners("error").includes(dropLine)) {
    process.stderr.on("error", dropLine);
    process.on("exit", flush);
  }
  return pino({ level, base: { name }, formatters: { level: (label) => ({ level: label }) } }, { write });
}
