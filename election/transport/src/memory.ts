/**
 * Servers in this process, reached without a socket. `httpTransport(memoryFetch(servers))` runs the clients of HTTP
 * over calls of the services, so they copy, check and report everything in the same way. Only the queues and size limits are missing.
 */

/** What `BallotBox` of `@ostrakon/ballot-box` offers. A method refuses with an error that has a status and a reason. */
export interface BoxService {
  describe(): object;
  create(body: unknown): Promise<object>;
  teamElections(team: string): Promise<object>;
  send(election: string, body: unknown): Promise<object>;
  status(election: string): Promise<object>;
  voter(election: string, credential: string): Promise<object>;
  changes(election: string): Promise<object>;
  ballot(election: string, tracker: string): Promise<object>;
  turnout(election: string): Promise<object>;
  weights(election: string): Promise<object>;
  board(election: string, from: number): Promise<AsyncIterable<string>>;
  entry(election: string, position: number): Promise<string>;
  deposit(election: string, body: unknown): Promise<object>;
  missingFinalisationCodes(election: string): Promise<object>;
  confirmClock(election: string, body: unknown): Promise<object>;
}

/** What `CodeService` of `@ostrakon/code-service` offers. */
export type ReturnCodeService = Record<
  "keys" | "install" | "enrol" | "codes" | "retire" | "erase" | "end" | "list",
  (election: string, body: unknown) => Promise<object>
>;

export type MemoryServer = { readonly operatorToken: string } & (
  { readonly box: BoxService } | { readonly codeService: ReturnCodeService }
);

/** The servers by their origins, such as `https://box.invalid`. It is read at each request, so it may change. */
export type MemoryServers = Readonly<Partial<Record<string, MemoryServer>>>;

type Routes = Partial<Record<string, () => object>>;

const OPERATOR_ROUTES = ["POST /api/elections", "POST ", "POST /keys", "POST /voters"];

async function* encodeLines(lines: AsyncIterable<string>): AsyncGenerator<Uint8Array> {
  for await (const line of lines) yield new TextEncoder().encode(`${line}\n`);
}

function streamBoard(lines: AsyncIterable<string>): Response {
  const chunks = encodeLines(lines);
  const stream = new ReadableStream<Uint8Array>({
    async pull(controller) {
      const next = await chunks.next();
      if (next.done) controller.close();
      else controller.enqueue(next.value);
    },
  });
  return new Response(stream, { headers: { "content-type": "application/jsonl" } });
}

const boxRoutes = (box: BoxService, id: string, argument: string, body: unknown): Routes => ({
  "GET /api/box": () => box.describe(),
  "POST /api/elections": () => box.create(body),
  "GET /elections": () => box.teamElections(id),
  "GET ": () => box.status(id),
  "GET /voters/": () => box.voter(id, argument),
  "GET /changes": () => box.changes(id),
  "GET /ballots/": () => box.ballot(id, argument),
  "GET /turnout": () => box.turnout(id),
  "GET /weights": () => box.weights(id),
  "GET /board": async () => streamBoard(await box.board(id, Number(argument))),
  "GET /board/": async () => new Response(await box.entry(id, Number(argument))),
  "POST /board": () => box.send(id, body),
  "GET /finalisation-codes": () => box.missingFinalisationCodes(id),
  "POST /finalisation-codes": () => box.deposit(id, body),
  "POST /clock": () => box.confirmClock(id, body),
});

const codeServiceRoutes = (service: ReturnCodeService, id: string, body: unknown): Routes => ({
  "POST /keys": () => service.keys(id, body),
  "POST ": () => service.install(id, body),
  "POST /voters": () => service.enrol(id, body),
  "POST /codes": () => service.codes(id, body),
  "POST /confirmations": () => service.retire(id, body),
  "POST /erasures": () => service.erase(id, body),
  "POST /end": () => service.end(id, body),
  "POST /list": () => service.list(id, body),
});

/** No network will recover while the client pauses, so it is asked to try again at once. */
const problem = (status: number, reason: string, detail: string): Response =>
  Response.json(
    { status, reason, detail },
    { status, headers: { "content-type": "application/problem+json", "retry-after": "0.001" } },
  );

async function serve(
  server: MemoryServer,
  url: URL,
  { method = "GET", headers, body }: RequestInit,
): Promise<Response> {
  const [, id = "", path = url.pathname, last = ""] =
    /^\/api\/(?:elections|teams)\/([^/]+)((?:\/[^/]+\/?)?)([^/]*)$/.exec(url.pathname) ?? [];
  const route = `${method} ${path}`;
  const json: unknown = typeof body === "string" ? JSON.parse(body) : undefined;
  const routes =
    "box" in server
      ? boxRoutes(server.box, id, url.searchParams.get("from") ?? last, json)
      : codeServiceRoutes(server.codeService, id, json);
  if (!routes[route]) return problem(404, "not-found", "There is nothing at this address.");
  if (OPERATOR_ROUTES.includes(route) && new Headers(headers).get("authorization") !== `Bearer ${server.operatorToken}`)
    return problem(401, "not-operator", "Setting up an election takes the operator's token.");
  const answer = await Promise.resolve(routes[route]());
  return answer instanceof Response ? answer : Response.json(answer);
}

/** For code that takes a `fetch`, and for tests that alter requests or answers on their way. */
export const memoryFetch =
  (servers: MemoryServers): typeof fetch =>
  async (input, init = {}) => {
    const url = new URL(input instanceof Request ? input.url : input);
    const server = servers[url.origin];
    if (!server) return problem(503, "stopped", "No server in this process has this address.");
    return serve(server, url, init).catch((error: unknown) => {
      const thrown = error as Error & { status?: number; httpStatus?: number; reason?: string };
      return problem(thrown.status ?? thrown.httpStatus ?? 500, thrown.reason ?? "server-error", thrown.message);
    });
  };
