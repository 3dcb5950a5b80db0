import { pino, type Logger } from "pino";

export type { Logger };

type LogLevel = "debug" | "info" | "warn" | "error" | "silent";

const dropLine = (): void => undefined;

/**
 * JSON lines on standard error. Nothing from a request's body, address or headers is ever passed to it.
 * pino's own stream would keep each line that it cannot write, and retry for ever when the process exits.
 */
export function createLogger(name: string, level: LogLevel = "info"): Logger {
  // Without a listener, a failed write to a full disk or a closed terminal would end the process.
  if (!process.stderr.listeners("error").includes(dropLine)) process.stderr.on("error", dropLine);
  return pino({ level, base: { name }, formatters: { level: (label) => ({ level: label }) } }, process.stderr);
}
