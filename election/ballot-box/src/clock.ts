/** An entry's time can never be taken back, so a box stores nothing while its clock is in doubt (docs/recovery.md). */
import { uptime } from "node:os";
import { CLOCK_TOLERANCE_MS, type BoxTimes } from "@ostrakon/protocol";

/** A synchronised clock is never corrected by this much at once, so a larger step counts as a jump. */
const MAX_STEP_MS = 60_000;

/** The wall clock, and how far it is ahead of a steady clock that nobody can set. */
interface Reading {
  readonly now: number;
  readonly offset: number;
}

/** The wall clock and the process's timers are read one after the other, and may differ by this much without a cause. */
const JITTER_MS = 1000;

/**
 * Milliseconds since the machine started. Unlike the process's own timers, they go on while a laptop sleeps. Asking the
 * system is slow, so the timers stand in for as long as the wall clock keeps pace with them.
 */
export function createUptimeClock(readUptimeMs = () => 1000 * uptime()): () => number {
  let last: { readonly wallLead: number; readonly uptimeLead: number } | undefined;
  return () => {
    const timer = performance.now();
    const wallLead = Date.now() - timer;
    if (!last || Math.abs(wallLead - last.wallLead) > JITTER_MS)
      last = { wallLead, uptimeLead: readUptimeMs() - timer };
    return timer + last.uptimeLead;
  };
}

/** The machine's clock, which notices when it jumps. */
export class Clock {
  readonly #now: () => Date;
  readonly #steadyMs: () => number;
  readonly #onJump: ((ms: number) => void) | undefined;
  #trustedOffset: number;
  #hasJumped = false;

  /** `steadyMs` reads a clock that nobody can set. Without one, `now` is always believed. */
  constructor(now: () => Date, steadyMs = () => now().getTime(), onJump?: (ms: number) => void) {
    this.#now = now;
    this.#steadyMs = steadyMs;
    this.#onJump = onJump;
    this.#trustedOffset = now().getTime() - steadyMs();
  }

  /** `jump` is 0 unless the clock has jumped since the box started, and has not come back. */
  read(): Reading & { readonly jump: number } {
    const now = this.#now().getTime();
    const offset = now - this.#steadyMs();
    const step = offset - this.#trustedOffset;
    const hasJumped = Math.abs(step) > MAX_STEP_MS;
    if (!hasJumped) this.#trustedOffset = offset;
    else if (!this.#hasJumped) this.#onJump?.(step);
    this.#hasJumped = hasJumped;
    return { now, offset, jump: hasJumped ? step : 0 };
  }
}

/** The clock as one election sees it. If a jump was a correction, its office can say so, for this election only. */
export class ElectionClock {
  readonly #clock: Clock;
  #confirmedOffset: number | undefined;

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  /** `boardTime` is the last entry's time, or empty while the board has no entry. */
  times(boardTime: string): Required<BoxTimes> {
    const { now, offset, jump } = this.#clock.read();
    const isConfirmed = this.#confirmedOffset !== undefined && Math.abs(offset - this.#confirmedOffset) <= MAX_STEP_MS;
    const clock = new Date(now).toISOString();
    // A clock that was wrong before the box started shows no jump.
    const isBehindBoard = boardTime > clock && Date.parse(boardTime) - now > CLOCK_TOLERANCE_MS;
    const believed = isConfirmed || jump === 0 ? clock : new Date(now - jump).toISOString();
    return {
      now: believed > boardTime ? believed : boardTime,
      clock,
      clockInDoubt: !isConfirmed && (jump !== 0 || isBehindBoard),
    };
  }

  /** Trusts the clock again if it agrees with the office's `time`, and tells whether it does. */
  confirm(time: string): boolean {
    const { now, offset } = this.#clock.read();
    const agrees = Math.abs(Date.parse(time) - now) <= CLOCK_TOLERANCE_MS;
    if (agrees) this.#confirmedOffset = offset;
    return agrees;
  }
}
