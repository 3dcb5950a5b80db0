import { setTimeout as sleep } from "node:timers/promises";
import type { Request, Response } from "express";
import { clientOf } from "./client.js";
import { decodeBody, parseJson, type BodyLimits, type Charge } from "./json-body.js";
import { HttpError } from "./problem.js";
import { REFUSAL_DELAY_MS } from "./rate.js";
import { SlowLane } from "./slow-lane.js";
import { Uploads } from "./uploads.js";

export type { Charge };

export interface Load {
  /** In the caller's own unit, such as bytes or exponentiations. */
  readonly cost: number;
  readonly requests: number;
}

export interface AdmissionLimits {
  /** The unit of cost, for messages. */
  readonly unit: string;
  readonly total: Load;
  readonly perClient: Load;
  /** The cost that the server gets through in a second, which sets `Retry-After`. */
  readonly perSecond: number;
}

/** Gives the answer to a body. It calls `onRepeat` if the server had done all that the body asks for before. */
export type Handler<Body = unknown> = (body: Body, onRepeat: () => void) => Promise<object>;

/** A request of at most this share of the total counts as small. */
const SMALL = 1 / 32;
/** The share of the total that is kept for small requests, so that large ones cannot shut them out. */
const RESERVE = 1 / 4;
const MAX_RETRY_SECONDS = 30;
const IDLE: Load = { cost: 0, requests: 0 };

/** What `response.json` does, without its search for types, charsets and caches. */
function sendJson(response: Response, answer: object): void {
  const text = JSON.stringify(answer);
  response.setHeader("Content-Type", "application/json; charset=utf-8");
  response.setHeader("Content-Length", Buffer.byteLength(text));
  response.end(text);
}

/** The 4xx status of an `HttpError` or of a protocol's refusal. Any other error gives undefined. */
function refusalStatus(error: unknown): number | undefined {
  const status = error instanceof HttpError ? error.status : (error as { httpStatus?: number } | undefined)?.httpStatus;
  return status && status < 500 ? status : undefined;
}

/** Bounds the work that a server has taken on, for each client and in all. What does not fit is refused at once. */
export class Admission {
  readonly #limits: AdmissionLimits;
  readonly #clients = new Map<string, Load>();
  readonly #slowLane = new SlowLane();
  readonly #uploads = new Uploads();
  #total = IDLE;

  constructor(limits: AdmissionLimits) {
    this.#limits = limits;
  }

  get load(): Load {
    return this.#total;
  }

  /**
   * Runs `work`, which charges its costs as it learns them, or throws a 429 or 503. They count until the work and the
   * response have both ended, so that neither hanging up nor reading slowly frees a place. A refusal is short, and
   * frees it at once.
   */
  async admit<T>(request: Request, response: Response, work: (charge: Charge) => Promise<T>): Promise<T> {
    const { total, perClient } = this.#limits;
    const client = clientOf(request, response);
    let own = 0;
    const charge: Charge = (cost) => {
      this.#demandRoom(this.#clients.get(client) ?? IDLE, cost, perClient, 429);
      const room = own + cost <= total.cost * SMALL ? total : { ...total, cost: total.cost * (1 - RESERVE) };
      this.#demandRoom(this.#total, cost, room, 503);
      this.#add(client, cost, 0);
      own += cost;
    };
    const release = (): void => {
      this.#add(client, -own, -1);
    };
    this.#add(client, 0, 1);
    try {
      charge(0);
      const result = await work(charge);
      if (response.closed) release();
      else response.once("close", release);
      return result;
    } catch (error) {
      release();
      throw error;
    }
  }

  /**
   * Admits a request at the cost of its body's bytes, and sends what `handle` gives for its JSON. A client with too many
   * refusals and repeats is slowed down, and then gets a late 429 in place of each refusal.
   */
  answer(request: Request, response: Response, limits: BodyLimits, handle: Handler): Promise<void> {
    return this.answerText(request, response, limits, (text, onRepeat) => handle(parseJson(text, limits), onRepeat));
  }

  /** The same for a handler that has the text parsed elsewhere. It must apply the limits on JSON itself. */
  async answerText(request: Request, response: Response, limits: BodyLimits, handle: Handler<string>): Promise<void> {
    const client = clientOf(request, response);
    try {
      await this.admit(request, response, async (charge) => {
        const body = await this.#uploads.receive(request, response, { client, limit: limits.bytes, charge });
        if (body) await this.#handleInTurn(client, response, body, handle);
      });
    } catch (error) {
      const status = refusalStatus(error);
      // A conflict, such as a closed election, is never masked: an honest voter at the same address must hear of it.
      const isMasked = status && status !== 409 && this.#slowLane.isSlowed(client);
      if (error instanceof HttpError && error.reason === "body-too-large") this.#slowLane.strike(client, limits.bytes);
      if (!isMasked) throw error;
      await sleep(REFUSAL_DELAY_MS);
      const detail = `Too many requests from this address have been refused, and so was this one. ${(error as Error).message}`;
      throw new HttpError(429, "client-busy", detail, { retryAfterSeconds: 1 });
    }
  }

  #handleInTurn(client: string, response: Response, body: Buffer, handle: Handler<string>): Promise<void> {
    return this.#slowLane.run(client, body.length, async (onWasted) => {
      // Otherwise others at the same address would wait behind the requests of a flooder who has left.
      if (response.destroyed && this.#slowLane.isSlowed(client)) return;
      try {
        sendJson(response, await handle(decodeBody(body), onWasted));
      } catch (error) {
        if (refusalStatus(error)) onWasted();
        throw error;
      }
    });
  }

  /** `load` includes the request itself. */
  #demandRoom(load: Load, cost: number, limit: Load, status: 429 | 503): void {
    const excess = load.cost + cost - limit.cost;
    const tooMany = load.requests > limit.requests;
    // A request that the caller's own limits allow is always served by an idle server.
    if (load.requests === 1 || (excess <= 0 && !tooMany)) return;
    const [amount, unit] = tooMany ? [limit.requests, "requests"] : [Math.round(limit.cost), this.#limits.unit];
    const [reason, who] = status === 429 ? ["client-busy", "One client"] : ["server-busy", "The server"];
    const retryAfterSeconds = Math.min(Math.max(Math.ceil(excess / this.#limits.perSecond), 1), MAX_RETRY_SECONDS);
    const detail = `${who} may have at most ${amount} ${unit} under way. Try again shortly.`;
    throw new HttpError(status, reason, detail, { limit: amount, retryAfterSeconds });
  }

  #add(client: string, cost: number, requests: number): void {
    const plus = (load: Load): Load =>
      load.requests + requests === 0 ? IDLE : { cost: load.cost + cost, requests: load.requests + requests };
    this.#total = plus(this.#total);
    const own = plus(this.#clients.get(client) ?? IDLE);
    if (own === IDLE) this.#clients.delete(client);
    else this.#clients.set(client, own);
  }
}

/** Aborts when the client has gone, or the response has been sent. */
export function connectionSignal(response: Response): AbortSignal {
  const connection = new AbortController();
  if (response.destroyed) connection.abort();
  response.once("close", () => {
    connection.abort();
  });
  return connection.signal;
}
