import { destination, pino, type Logger } from "pino";

export type { Logger };

type LogLevel = "debug" | "info" | "warn" | "error" | "silent";

/** JSON lines on standard error. Nothing from a request's body, address or headers is ever passed to it. */
export function createLogger(name: string, level: LogLevel = "info"): Logger {
  // Without a listener, a failed write to a log on a full disk would end the process.
  const stream = destination(2).on("error", () => undefined);
  return pino({ level, base: { name }, formatters: { level: (label) => ({ level: label }) } }, stream);
}
