import { expect, onTestFinished, test, vi } from "vitest";
import { Clock, createUptimeClock } from "../../election/ballot-box/dist/clock.js";

const HOUR_MS = 3_600_000;

test("a machine's sleep is no jump, a change of its clock is one, and the system is asked only after either", () => {
  vi.useFakeTimers({ toFake: ["Date", "performance"] });
  onTestFinished(() => vi.useRealTimers());
  let sleptMs = 0;
  const readUptime = vi.fn(() => performance.now() + sleptMs);
  const clock = new Clock(() => new Date(), createUptimeClock(readUptime));
  const look = () => [clock.read().jump, readUptime.mock.calls.length];

  vi.advanceTimersByTime(HOUR_MS);
  expect(look()).toEqual([0, 1]);
  sleptMs += HOUR_MS;
  vi.setSystemTime(Date.now() + HOUR_MS);
  expect(look()).toEqual([0, 2]);
  vi.setSystemTime(Date.now() - HOUR_MS);
  expect(look()).toEqual([-HOUR_MS, 3]);
});
