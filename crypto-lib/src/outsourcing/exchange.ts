/** Getting a batch to the servers and back, piece by piece. Nothing here is checked but the decoys. */
import type { Context } from "../engine/engine.js";
import type { Job } from "../groups/group.js";
import { bitLength } from "../integers.js";
import { chunks, positionsByBase, range } from "../lists.js";
import type { Batch } from "../pool/slices.js";
import { disguise } from "./decoys.js";
import type { ServerFault } from "./options.js";
import { recombine, split, type Grid, type Recombined } from "./split.js";
import { post, ServerFaultError } from "./wire.js";

export interface Exchange {
  readonly context: Context;
  readonly grid: Grid;
  /** One for each place in the grid. */
  readonly servers: readonly string[];
  readonly decoys: number;
  readonly timeoutMs: number;
  readonly signal?: AbortSignal;
}

/** Jobs that are split, sent and recombined together. */
export interface Piece {
  readonly positions: readonly number[];
  readonly commonBase: boolean;
}

/** What one server was asked, and what it said. */
export interface ServerReply {
  readonly server: string;
  readonly job: Job<bigint>;
  readonly answer: bigint;
}

export interface Answered extends Recombined {
  readonly position: number;
  /** One for each server. */
  readonly replies: readonly ServerReply[];
}

export interface Outcome {
  readonly answered: Answered[];
  /** Answers to a decoy on which the servers disagreed. */
  readonly disputed: ServerReply[];
  /** Why the rest of the batch was not answered. */
  readonly faults: ServerFault[];
}

const MAX_JOBS_PER_REQUEST = 500;
/** The work of 250 full 3072-bit jobs, which a server does in a few seconds on one core. */
const MAX_WORK_PER_REQUEST = 250 * 3072 ** 3;
/** A public base with this many jobs gets requests of its own, which name it once. */
const JOBS_FOR_COMMON_BASE = 16;
/** A second request on its way keeps the servers busy while the first is recombined. */
const REQUESTS_IN_FLIGHT = 2;
const MAX_WAITS = 3;

/** The pieces follow from the batch's public shape alone. */
export function piecesOf({ jobs, secretBases }: Batch, grid: Grid, decoys: number): Piece[] {
  const affordable = MAX_WORK_PER_REQUEST / (grid.exponentBits * bitLength(grid.group.p) ** 2);
  const size = Math.max(1, Math.floor(Math.min(MAX_JOBS_PER_REQUEST, affordable) / (decoys + 1)));
  const cut = (positions: number[], commonBase: boolean): Piece[] =>
    chunks(positions, size).map((piece) => ({ positions: piece, commonBase }));
  if (secretBases) return cut(range(jobs.length), false);
  const byBase = positionsByBase(jobs);
  const isCommon = (positions: number[]): boolean => positions.length >= JOBS_FOR_COMMON_BASE;
  const rest = byBase.filter((positions) => !isCommon(positions)).flat();
  return [...byBase.filter(isCommon).flatMap((positions) => cut(positions, true)), ...cut(rest, false)];
}

function pause(ms: number, signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const end = (): void => {
      clearTimeout(timer);
      signal.removeEventListener("abort", end);
      resolve();
    };
    const timer = setTimeout(end, ms);
    signal.addEventListener("abort", end);
  });
}

/** Every attempt splits afresh. */
async function attempt(exchange: Exchange, batch: Batch, piece: Piece, outcome: Outcome): Promise<void> {
  const { context, grid, servers, timeoutMs, signal } = exchange;
  const jobs = piece.positions.map((position) => batch.jobs[position]);
  const { requests, real, decoys } = await disguise(context, grid, await split(context, grid, jobs), exchange.decoys);
  const shape = { modulus: grid.group.p, exponentBits: grid.exponentBits, commonBase: piece.commonBase };
  const answers = await Promise.all(
    servers.map((server, i) => post(server, { ...shape, jobs: requests[i] }, timeoutMs, signal)),
  );
  const repliesAt = (placeAt: (server: number) => number): ServerReply[] =>
    servers.map((server, i) => ({ server, job: requests[i][placeAt(i)], answer: answers[i][placeAt(i)] }));

  const disputed = decoys.find((places) => places.some((place, i) => answers[i][place] !== answers[0][places[0]]));
  if (disputed) outcome.disputed.push(...repliesAt((server) => disputed[server]));
  const realAnswers = real.map((places, i) => places.map((place) => answers[i][place]));
  recombine(grid, jobs, realAnswers).forEach((recombined, job) => {
    outcome.answered.push({
      ...recombined,
      position: piece.positions[job],
      replies: repliesAt((server) => real[server][job]),
    });
  });
}

/** Sends the whole batch, or as much as the servers answer before one of them fails. */
export async function exchangeAll(
  exchange: Exchange,
  batch: Batch,
  onAnswered: (count: number) => void,
): Promise<Outcome> {
  const outcome: Outcome = { answered: [], disputed: [], faults: [] };
  const queue = piecesOf(batch, exchange.grid, exchange.decoys);
  const stopping = new AbortController();
  const stop = (): void => {
    stopping.abort();
  };
  const { signal } = stopping;
  let maxJobs = Infinity;
  // Smaller pieces and waits buy no time. Otherwise a server could refuse and dawdle by turns, for hours.
  const deadline = performance.now() + exchange.timeoutMs * Math.ceil(queue.length / REQUESTS_IN_FLIGHT);
  const timeLeft = (): number => Math.max(1, Math.min(exchange.timeoutMs, Math.ceil(deadline - performance.now())));

  async function send(piece: Piece, waits: number): Promise<void> {
    const { positions } = piece;
    if (positions.length > maxJobs) {
      queue.unshift(...chunks(positions, maxJobs).map((part) => ({ ...piece, positions: part })));
      return;
    }
    try {
      await attempt({ ...exchange, signal, timeoutMs: timeLeft() }, batch, piece, outcome);
      onAnswered(outcome.answered.length);
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof ServerFaultError)) throw error;
      const { tooLarge, retryAfterMs = Infinity } = error.advice;
      if (tooLarge && positions.length > 1) {
        maxJobs = Math.min(maxJobs, Math.ceil(positions.length / 2));
        queue.unshift(piece);
      } else if (waits < MAX_WAITS && retryAfterMs < timeLeft()) {
        await pause(retryAfterMs, signal);
        await send(piece, waits + 1);
      } else {
        outcome.faults.push(error.fault);
        stop();
      }
    }
  }

  exchange.signal?.throwIfAborted();
  exchange.signal?.addEventListener("abort", stop);
  try {
    await Promise.all(
      range(REQUESTS_IN_FLIGHT).map(async () => {
        for (let piece = queue.shift(); piece && !signal.aborted; piece = queue.shift()) await send(piece, 0);
      }),
    );
  } finally {
    exchange.signal?.removeEventListener("abort", stop);
    stop();
  }
  exchange.signal?.throwIfAborted();
  return outcome;
}
