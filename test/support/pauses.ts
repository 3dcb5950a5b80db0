/** Ways to leave out pauses that only give a server or a network time to recover. */
import { syncBuiltinESMExports } from "node:module";
import timers from "node:timers/promises";
import { onTestFinished, vi } from "vitest";

/** The pauses of a client of the box between its four attempts, in milliseconds. */
const RETRY_PAUSES = [300, 600, 1200];

/** Until the test ends, a client that gets no answer tries again at once. */
export function skipRetryPauses() {
  const real = setTimeout;
  const spy = vi.spyOn(globalThis, "setTimeout");
  spy.mockImplementation((callback, ms, ...rest) => real(callback, RETRY_PAUSES.includes(ms) ? 1 : ms, ...rest));
  onTestFinished(() => spy.mockRestore());
}

/** Until the test ends, no sleep of `node:timers/promises` lasts longer than `maxMs`. Gives the lengths asked for. */
export function shortenSleeps(maxMs) {
  const [real, asked] = [timers.setTimeout, []];
  function install(sleep) {
    timers.setTimeout = sleep;
    syncBuiltinESMExports();
  }
  install((ms, ...rest) => (asked.push(ms), real(Math.min(ms, maxMs), ...rest)));
  onTestFinished(() => install(real));
  return asked;
}
