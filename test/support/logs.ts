import { pino } from "pino";

/** A logger for a server in this process, and a function that gives all that it has written. */
export function recordingLogger(level = "info") {
  let written = "";
  return { logger: pino({ level }, { write: (line) => (written += line) }), log: () => written };
}
