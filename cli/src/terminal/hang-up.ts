import { closeSync } from "node:fs";
import { constants } from "node:os";
import { isatty } from "node:tty";

const STANDARD_ERROR = 2;
const terminals = [0, 1, STANDARD_ERROR].filter((descriptor) => isatty(descriptor));

/** `isatty` turns false for a terminal that has hung up. */
const closedTerminals = (): number[] => terminals.filter((descriptor) => !isatty(descriptor));

// Node restores a terminal's settings when it exits, and aborts if that terminal has closed.
process.on("exit", () => {
  for (const descriptor of closedTerminals()) closeSync(descriptor);
});

export const HANG_UP_STATUS = 128 + constants.signals.SIGHUP;

/** Whether messages and the log went to a terminal, and that has closed. */
export const hasLostTerminal = (): boolean => closedTerminals().includes(STANDARD_ERROR);
