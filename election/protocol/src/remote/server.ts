import * as z from "zod/mini";
import { inspect } from "../shapes.js";

/** A server said no, with a `Reason` of the protocol or a code of its own. */
export interface Refused {
  readonly accepted: false;
  readonly reason: string;
  readonly detail: string;
}

/** No answer came that could be believed. A message that was sent may or may not have been taken. */
export class UnavailableError extends Error {
  override readonly name = "UnavailableError";
}

const problemShape = z.object({ reason: z.string(), detail: z.string() });
const TIMEOUT_MS = 120_000;
const ATTEMPTS = 4;
const FIRST_PAUSE_MS = 300;
const MAX_PAUSE_MS = 15_000;

/** One of an election's servers, over the `fetch` that it is given. It believes only the expected answer. */
export class RemoteServer {
  readonly #name: string;
  readonly #url: string;
  readonly #fetch: typeof fetch;

  /** `name` is as in "The ballot box". */
  constructor(name: string, url: string, fetcher: typeof fetch) {
    this.#name = name;
    this.#url = url.replace(/\/+$/, "");
    this.#fetch = (...args) => fetcher(...args);
  }

  get<T>(path: string, shape: z.ZodMiniType<T>): Promise<T | Refused> {
    return this.#exchange(path, shape, {});
  }

  post<T>(path: string, shape: z.ZodMiniType<T>, body: object, operatorToken?: string): Promise<T | Refused> {
    const headers = {
      "content-type": "application/json",
      ...(operatorToken && { authorization: `Bearer ${operatorToken}` }),
    };
    return this.#exchange(path, shape, { method: "POST", headers, body: JSON.stringify(body) });
  }

  /** Tries again after a lost connection or a busy server. */
  async request(path: string, init: RequestInit = {}, timeoutMs?: number): Promise<Response> {
    for (let attempt = 1; ; attempt++) {
      const signal = timeoutMs && "timeout" in AbortSignal ? AbortSignal.timeout(timeoutMs) : undefined;
      const options = { ...init, signal, redirect: "error", cache: "no-store", referrerPolicy: "no-referrer" } as const;
      const response = await this.#fetch(this.#url + path, options).catch(() => undefined);
      if (response && response.status < 500 && response.status !== 429) return response;
      await response?.body?.cancel();
      if (attempt === ATTEMPTS) {
        const cause = response ? `answers with status ${response.status}` : "cannot be reached";
        throw new UnavailableError(`${this.#name} at ${this.#url} ${cause}.`);
      }
      const asked = 1000 * Number(response?.headers.get("retry-after"));
      await new Promise((resume) =>
        setTimeout(resume, Math.min(asked || FIRST_PAUSE_MS * 2 ** (attempt - 1), MAX_PAUSE_MS)),
      );
    }
  }

  async #exchange<T>(path: string, shape: z.ZodMiniType<T>, init: RequestInit): Promise<T | Refused> {
    const response = await this.request(path, init, TIMEOUT_MS);
    const json = await (response.json() as Promise<unknown>).catch(() => undefined);
    return response.ok ? this.#believe(shape, json) : { accepted: false, ...this.#believe(problemShape, json) };
  }

  #believe<T>(shape: z.ZodMiniType<T>, json: unknown): T {
    const result = inspect(shape, json);
    if ("flaws" in result)
      throw new UnavailableError(`${this.#name} at ${this.#url} gave an answer of the wrong kind.`);
    return result.value;
  }
}

/** The answer, for a caller who has no use for a refusal. */
export function demandAnswer<T extends object>(answer: T | Refused): T {
  if ("reason" in answer) throw new UnavailableError(`The server refused (${answer.reason}): ${answer.detail}`);
  return answer;
}
