import * as z from "zod/mini";
import type { BoardSource } from "../board/board.js";
import { isReceiptFor, receiptShape, type Receipt } from "../board/entry.js";
import { linesOf } from "../board/lines.js";
import type { Manifest } from "../manifest.js";
import type { Message } from "../message.js";
import { hex32, inspect } from "../shapes.js";
import { statusShape, voterStatusShape, type Status, type VoterStatus } from "./status.js";

/** The box said no, with a `Reason` of the protocol or a code of its own. */
export interface Refused {
  readonly accepted: false;
  readonly reason: string;
  readonly detail: string;
}

export type Outcome = { readonly accepted: true; readonly receipt: Receipt } | Refused;

/** No answer came that could be believed. A message that was sent may or may not be on the board. */
export class BoxUnavailableError extends Error {
  override readonly name = "BoxUnavailableError";
}

const problemShape = z.object({ reason: z.string(), detail: z.string() });
const TIMEOUT_MS = 120_000;
const ATTEMPTS = 4;
const FIRST_PAUSE_MS = 300;
const MAX_PAUSE_MS = 15_000;

function believe<T>(shape: z.ZodMiniType<T>, json: unknown): T {
  const result = inspect(shape, json);
  if ("flaws" in result) throw new BoxUnavailableError("The answer is not one that a ballot box gives.");
  return result.value;
}

async function* chunksOf({ body }: Response): AsyncIterable<Uint8Array> {
  const reader = body?.getReader();
  try {
    for (let part = await reader?.read(); part && !part.done; part = await reader?.read()) yield part.value;
  } finally {
    await reader?.cancel();
  }
}

/** The ballot box's routes, over the `fetch` that it is given. It believes only the expected answer. */
export class BoxClient {
  readonly #url: string;
  readonly #fetch: typeof fetch;

  constructor(url: string, fetcher: typeof fetch) {
    this.#url = url.replace(/\/+$/, "");
    this.#fetch = (...args) => fetcher(...args);
  }

  /** The key that signs receipts, which goes into the manifest. */
  async key(): Promise<string> {
    return believe(z.object({ key: hex32 }), (await this.#json("/api/box")).json).key;
  }

  /** Undefined if the box has no such election. */
  status(election: string): Promise<Status | undefined> {
    return this.#lookUp(`/api/elections/${election}`, statusShape, "unknown-election");
  }

  /** Undefined if the key is not on the roll. */
  voter(election: string, credential: string): Promise<VoterStatus | undefined> {
    return this.#lookUp(`/api/elections/${election}/voters/${credential}`, voterStatusShape, "unknown-credential");
  }

  create(message: Message<Manifest>, operatorToken: string): Promise<Outcome> {
    return this.#post("/api/elections", message.body, message, { authorization: `Bearer ${operatorToken}` });
  }

  /** Safe to repeat: a message that is on the board already gets the same receipt again. */
  send(manifest: Manifest, message: Message): Promise<Outcome> {
    return this.#post(`/api/elections/${manifest.id}/board`, manifest, message);
  }

  board(election: string): BoardSource {
    const open = (from: number): Promise<Response> => this.#request(`/api/elections/${election}/board?from=${from}`);
    return async function* (from) {
      const response = await open(from);
      if (response.status !== 200) throw new BoxUnavailableError(`The board came with status ${response.status}.`);
      yield* linesOf(chunksOf(response));
    };
  }

  async #lookUp<T>(path: string, shape: z.ZodMiniType<T>, absent: string): Promise<T | undefined> {
    const { ok, json } = await this.#json(path);
    if (ok) return believe(shape, json);
    const { reason, detail } = believe(problemShape, json);
    if (reason !== absent) throw new BoxUnavailableError(detail);
    return undefined;
  }

  async #post(path: string, { keys }: Manifest, message: Message, headers: object = {}): Promise<Outcome> {
    const request = { method: "POST", headers: { "content-type": "application/json", ...headers } };
    const { ok, json } = await this.#json(path, { ...request, body: JSON.stringify(message) });
    if (!ok) return { accepted: false, ...believe(problemShape, json) };
    const receipt = believe(receiptShape, json);
    if (!isReceiptFor(keys.box, receipt, message)) throw new BoxUnavailableError("The receipt is not valid.");
    return { accepted: true, receipt };
  }

  async #json(path: string, init: RequestInit = {}): Promise<{ ok: boolean; json: unknown }> {
    const response = await this.#request(path, init, TIMEOUT_MS);
    return { ok: response.ok, json: await (response.json() as Promise<unknown>).catch(() => undefined) };
  }

  /** Tries again after a lost connection or a busy server. */
  async #request(path: string, init: RequestInit = {}, timeoutMs?: number): Promise<Response> {
    for (let attempt = 1; ; attempt++) {
      const signal = timeoutMs && "timeout" in AbortSignal ? AbortSignal.timeout(timeoutMs) : undefined;
      const options = { ...init, signal, redirect: "error", cache: "no-store" } as const;
      const response = await this.#fetch(this.#url + path, options).catch(() => undefined);
      if (response && response.status < 500 && response.status !== 429) return response;
      await response?.body?.cancel();
      if (attempt === ATTEMPTS) {
        const cause = response ? `answers with status ${response.status}` : "cannot be reached";
        throw new BoxUnavailableError(`The ballot box at ${this.#url} ${cause}.`);
      }
      const asked = 1000 * Number(response?.headers.get("retry-after"));
      await new Promise((resume) =>
        setTimeout(resume, Math.min(asked || FIRST_PAUSE_MS * 2 ** (attempt - 1), MAX_PAUSE_MS)),
      );
    }
  }
}
