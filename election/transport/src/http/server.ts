import * as z from "zod/mini";
import { connectionFault } from "@ostrakon/crypto-lib/connection-fault";
import { excessOfJson, inspect, MAX_ENTRY_CHARACTERS, readChunks, tryParseJson } from "@ostrakon/protocol/encoding";
import { SilenceError, UnavailableError, type Refused } from "../failures.js";

const problemShape = z.object({ reason: z.string(), detail: z.string() });
const TIMEOUT_MS = 120_000;
const ATTEMPTS = 4;
/** Behind a shared address, a voter may have to wait for the neighbours' ballots. This lasts a minute or more. */
const ATTEMPTS_WHILE_BUSY = 10;
const FIRST_PAUSE_MS = 300;
const MAX_PAUSE_MS = 15_000;

/** What a proxy means when it answers with one of these statuses itself. */
const PROXY_FAULTS: Readonly<Partial<Record<number, string>>> = {
  413: "refuses a request of this size",
  502: "cannot reach it",
  504: "stopped waiting",
};

const isWebPage = ({ headers }: Response): boolean => headers.get("content-type")?.startsWith("text/html") ?? false;
const isRefusalByProxy = ({ status, headers }: Response): boolean =>
  status === 413 && !headers.get("content-type")?.includes("problem+json");
const isRedirection = ({ type, status }: Response): boolean =>
  type === "opaqueredirect" || (status >= 300 && status < 400);

/** Frees an answer that will not be read. It does not matter if its body has broken off. */
export async function discard({ body }: Response): Promise<void> {
  await body?.cancel().catch(() => undefined);
}

/** Stops reading at the limit, and then gives undefined. */
async function readText({ body }: Response): Promise<string | undefined> {
  if (!body) return "";
  const decoder = new TextDecoder();
  let text = "";
  for await (const chunk of readChunks(body)) {
    text += decoder.decode(chunk, { stream: true });
    if (text.length > MAX_ENTRY_CHARACTERS) return undefined;
  }
  return text + decoder.decode();
}

/** One of an election's servers, over the `fetch` that it is given. It refuses an answer of the wrong shape. */
export class RemoteServer {
  readonly #name: string;
  readonly #url: string;
  readonly #fetch: typeof fetch;

  /** `name` begins the messages of errors, such as "The ballot box". */
  constructor(name: string, url: string, fetcher: typeof fetch) {
    this.#name = name;
    this.#url = url.replace(/\/+$/, "");
    this.#fetch = (...args) => fetcher(...args);
  }

  /** `maxValues` is for an answer that grows with the roll. */
  get<T>(path: string, shape: z.ZodMiniType<T>, maxValues?: number): Promise<T | Refused> {
    return this.#exchange(path, shape, {}, maxValues);
  }

  post<T>(path: string, shape: z.ZodMiniType<T>, body: object, operatorToken?: string): Promise<T | Refused> {
    const headers = {
      "content-type": "application/json",
      ...(operatorToken && { authorization: `Bearer ${operatorToken}` }),
    };
    return this.#exchange(path, shape, { method: "POST", headers, body: JSON.stringify(body) });
  }

  /** Makes a request whose answer the caller reads as it arrives. */
  async request(path: string): Promise<Response> {
    const response = await this.#sendWithRetries(path, {});
    if (!isWebPage(response)) return response;
    await discard(response);
    throw this.#diverted("a web page");
  }

  /** Tries again after a lost connection or a busy server. */
  async #sendWithRetries(path: string, init: RequestInit, timeoutMs?: number): Promise<Response> {
    for (let attempt = 1; ; attempt++) {
      const signal = timeoutMs && "timeout" in AbortSignal ? AbortSignal.timeout(timeoutMs) : undefined;
      const options = {
        ...init,
        signal,
        redirect: "manual",
        cache: "no-store",
        referrerPolicy: "no-referrer",
      } as const;
      let failure: unknown;
      const response = await this.#send(this.#url + path, options).catch((error: unknown) => void (failure = error));
      if (response && isRedirection(response)) {
        await discard(response);
        throw this.#diverted("a redirection");
      }
      if (response && isRefusalByProxy(response)) throw new UnavailableError(await this.#explain(response));
      if (response && response.status < 500 && response.status !== 429) return response;
      const isBusy = response?.status === 429;
      if (attempt >= (isBusy ? ATTEMPTS_WHILE_BUSY : ATTEMPTS))
        throw new SilenceError(await this.#explain(response, failure));
      if (response) await discard(response);
      const asked = 1000 * Number(response?.headers.get("retry-after"));
      const growing = FIRST_PAUSE_MS * 2 ** (attempt - 1);
      const pause = isBusy ? Math.max(asked || 0, growing) : asked || growing;
      await new Promise((resume) => setTimeout(resume, Math.min(pause, MAX_PAUSE_MS)));
    }
  }

  async #send(url: string, init: RequestInit): Promise<Response> {
    const response = await this.#fetch(url, init);
    if (!isRefusalByProxy(response)) return response;
    await discard(response);
    // It is loaded on demand, since few voters need it and the booth's scripts are at their limit.
    return (await import("./pieces.js")).postInPieces(this.#fetch, url, init);
  }

  /** Why a request failed, from its answer if it had one, and otherwise from what `fetch` threw. */
  async #explain(response: Response | undefined, failure?: unknown): Promise<string> {
    const server = `${this.#name} at ${this.#url}`;
    if (!response) return `${server} ${connectionFault(failure)}.`;
    const { status } = response;
    const problem = inspect(problemShape, await this.#read(response).catch(() => undefined));
    if ("value" in problem) {
      // These words may go to a terminal.
      const words = `(${problem.value.reason}): ${problem.value.detail}`.slice(0, 1000).replace(/\p{C}/gu, " ");
      return `${server} answers with status ${status} ${words}`;
    }
    const fault = PROXY_FAULTS[status];
    return `${server} ${fault ? `is behind a proxy that ${fault} (status ${status})` : `answers with status ${status}`}.`;
  }

  /** A proxy or a hotel's network may answer in the server's place, with a login page or the way to one. */
  #diverted(what: string): UnavailableError {
    const advice = "The address may be wrong, or a login may stand in between.";
    return new UnavailableError(`${this.#name} at ${this.#url} gave an answer of the wrong kind: ${what}. ${advice}`);
  }

  /** Undefined for what is neither JSON nor a web page. */
  async #read(response: Response, maxValues?: number): Promise<unknown> {
    const text = await readText(response).catch(() => {
      if (isWebPage(response)) throw this.#diverted("a web page");
      throw new SilenceError(`${this.#name} at ${this.#url} broke off its answer.`);
    });
    const excess =
      text === undefined ? `longer than ${MAX_ENTRY_CHARACTERS} characters` : excessOfJson(text, maxValues);
    const json = text === undefined || excess ? undefined : tryParseJson(text);
    if (json === undefined && isWebPage(response)) throw this.#diverted("a web page");
    if (excess) throw new UnavailableError(`${this.#name} at ${this.#url} gave an answer that is ${excess}.`);
    return json;
  }

  async #exchange<T>(
    path: string,
    shape: z.ZodMiniType<T>,
    init: RequestInit,
    maxValues?: number,
  ): Promise<T | Refused> {
    const response = await this.#sendWithRetries(path, init, TIMEOUT_MS);
    const json = await this.#read(response, maxValues);
    return response.ok ? this.#parse(shape, json) : { accepted: false, ...this.#parse(problemShape, json) };
  }

  #parse<T>(shape: z.ZodMiniType<T>, json: unknown): T {
    const result = inspect(shape, json);
    if ("flaws" in result)
      throw new UnavailableError(`${this.#name} at ${this.#url} gave an answer of the wrong kind.`);
    return result.value;
  }
}
