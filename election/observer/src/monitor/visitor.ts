/** One browser's visit to a box. Node's `fetch` will not do: it sets headers of its own, and decodes without a bound. */
import { once, setMaxListeners } from "node:events";
import http, { type IncomingMessage } from "node:http";
import https from "node:https";
import { connectionFault } from "@ostrakon/crypto-lib/connection-fault";
import { UnavailableError } from "@ostrakon/transport";
import { pickBrowser, type Destination } from "./browsers.js";
import { decodeBody, MAX_BYTES, TOO_LARGE, type Body } from "./decoding.js";

const VISIT_SECONDS = 120;
const SILENCE_SECONDS = 20;

export type Headers = Readonly<Partial<Record<string, readonly string[]>>>;

export interface Answer {
  readonly status: number;
  /** All values of each header. If one is repeated, Node would keep the first value and a browser the last. */
  readonly headers: Headers;
  readonly body: Body;
}

async function readBody(response: IncomingMessage): Promise<Body> {
  const chunks: Buffer[] = [];
  let length = 0;
  for await (const chunk of response as AsyncIterable<Buffer>) {
    if ((length += chunk.length) > MAX_BYTES) return TOO_LARGE;
    chunks.push(chunk);
  }
  const { "content-encoding": encoding = "identity", "transfer-encoding": transfer = "chunked" } = response.headers;
  if (transfer.toLowerCase() !== "chunked")
    return { unreadable: { code: "unknown-transfer-encoding", params: { encoding: transfer.slice(0, 40) } } };
  return decodeBody(Buffer.concat(chunks), encoding.toLowerCase());
}

export class Visitor {
  readonly #origin: string;
  readonly #transport: typeof http | typeof https;
  readonly #agent: http.Agent;
  readonly #browser = pickBrowser();
  readonly #cookies = new Map<string, string>();
  readonly #ended = new AbortController();
  readonly #deadline: NodeJS.Timeout;

  constructor(boxUrl: string) {
    this.#origin = new URL(boxUrl).origin;
    this.#transport = this.#origin.startsWith("https:") ? https : http;
    this.#agent = new this.#transport.Agent({ keepAlive: true });
    setMaxListeners(0, this.#ended.signal);
    this.#deadline = setTimeout(() => {
      this.#ended.abort(new Error(`the visit took over ${VISIT_SECONDS} seconds`));
    }, VISIT_SECONDS * 1000);
  }

  /** Fetches one file, and does not follow redirects. */
  async get(url: string, destination: Destination): Promise<Answer> {
    const { signal } = this.#ended;
    const headers = {
      // Node would put it last, where no browser does.
      Host: new URL(url).host,
      ...this.#browser(destination, this.#origin),
      ...(this.#cookies.size > 0 && { Cookie: [...this.#cookies.values()].join("; ") }),
    };
    let cause: Error | undefined;
    let isAnswering = false;
    try {
      signal.throwIfAborted();
      const request = this.#transport.get(url, {
        agent: this.#agent,
        headers,
        signal,
        timeout: SILENCE_SECONDS * 1000,
      });
      const hints: string[] = [];
      request.on("information", ({ headers: { link } }) => (hints[0] ||= String(link ?? "")));
      request.on("timeout", () =>
        request.destroy(
          Object.assign(new Error(`it was silent for ${SILENCE_SECONDS} seconds`), { code: "ETIMEDOUT" }),
        ),
      );
      // Node would drop such an answer without a word, and leave this waiting.
      request.on("upgrade", (_response, socket) => {
        socket.destroy();
        request.emit("error", new Error("it switched to another protocol"));
      });
      request.on("error", (error) => (cause = error));
      const [response] = (await once(request, "response")) as [IncomingMessage];
      isAnswering = true;
      for (const cookie of response.headers["set-cookie"] ?? []) {
        const [pair] = cookie.split(";");
        this.#cookies.set(pair.split("=")[0], pair);
      }
      return {
        status: response.statusCode ?? 0,
        headers: { ...(hints[0] && { link: hints }), ...response.headersDistinct },
        body: await readBody(response),
      };
    } catch (error) {
      const failure = (signal.reason ?? cause ?? error) as NodeJS.ErrnoException;
      const words =
        isAnswering || !failure.code ? `gave no whole answer: ${failure.message}` : connectionFault(failure);
      throw new UnavailableError(`The ballot box at ${this.#origin} ${words}.`);
    }
  }

  /** Lets a `BoxClient` send its GET requests as a page in this browser would. */
  readonly fetch: typeof fetch = async (url) => {
    const { status, headers, body } = await this.get(url as string, "empty");
    const type = headers["content-type"]?.at(-1) ?? "";
    return new Response("unreadable" in body ? null : new Uint8Array(body), {
      status,
      headers: { "content-type": type },
    });
  };

  /** Ends the visit, and aborts its open requests. */
  leave(): void {
    clearTimeout(this.#deadline);
    this.#ended.abort(new Error("the visit was ended"));
    this.#agent.destroy();
  }
}
