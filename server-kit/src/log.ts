import { destination, pino, type Logger } from "pino";

export type { Logger };

export const LOG_LEVELS = ["debug", "info", "warn", "error", "silent"] as const;
export type LogLevel = (typeof LOG_LEVELS)[number];

/** JSON lines on standard error. Nothing from a request's body, address or headers is ever passed to it. */
export const createLogger = (name: string, level: LogLevel = "info"): Logger =>
  pino({ level, base: { name }, formatters: { level: (label) => ({ level: label }) } }, destination(2));
