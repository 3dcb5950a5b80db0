import { once } from "node:events";
import {
  createServer as createHttpServer,
  IncomingMessage,
  ServerResponse,
  type Server,
  type ServerOptions,
} from "node:http";
import { createServer as createHttpsServer, Server as HttpsServer } from "node:https";
import { isIPv6, Socket, type AddressInfo } from "node:net";
import express, { type Express, type RequestHandler } from "express";
import helmet from "helmet";
import { collectDefaultMetrics, Registry } from "prom-client";
import { describeCertificate, type TlsFiles } from "./certificate.js";
import type { Logger } from "./log.js";
import { observeRequests } from "./observe.js";
import { HttpError, notFound, problemHandler } from "./problem.js";
import { limitRates } from "./rate.js";
import { Outage } from "./storage/errors.js";

export interface ServiceOptions {
  readonly host: string;
  /** 0 picks a free one. */
  readonly port: number;
  readonly tls?: TlsFiles;
  /** Is called once the server listens, with a function that changes the certificate for new connections. */
  readonly watchTls?: (replace: (tls: TlsFiles) => void) => void;
  /** The proxies whose `X-Forwarded-For` is believed: their number, or addresses and ranges separated by commas. */
  readonly trustProxy?: number | string;
  readonly log: Logger;
}

export interface Service {
  readonly url: string;
  /** Takes no new requests, lets those under way finish for up to `graceMs`, and then cuts them off. */
  stop(graceMs?: number): Promise<void>;
}

/** A client that sends slowly, or stops reading, holds a place in the queue, but only for this long. */
const TIMEOUTS = { headersTimeout: 20_000, requestTimeout: 120_000, connectionsCheckingInterval: 5000 };
const HTTP_LIMITS = { ...TIMEOUTS, maxHeaderSize: 2 ** 14 };
/** This is longer than the usual load balancer's, so that it is never the server that closes a connection first. */
const KEEP_ALIVE_MS = 75_000;
const MAX_CONNECTIONS = 8192;
const MAX_PIPELINED = 64;
const GRACE_MS = 25_000;
const PROBE_MS = 3000;

const processMetrics = new Registry();

/** Pages loosen this for themselves. Everything else is data, and may load nothing. */
function securityHeaders(tls: boolean): RequestHandler {
  // They are the same for every request, so helmet's dozen middlewares run only once.
  const headers: [name: string, value: string][] = [];
  const recorder = { setHeader: (name: string, value: string) => headers.push([name, value]) };
  helmet({
    contentSecurityPolicy: { useDefaults: false, directives: { defaultSrc: "'none'", frameAncestors: "'none'" } },
    strictTransportSecurity: tls && { includeSubDomains: false },
    xFrameOptions: { action: "deny" },
    xPoweredBy: false,
  })(new IncomingMessage(new Socket()), recorder as unknown as ServerResponse, () => undefined);
  return (_request, response, next) => {
    for (const [name, value] of headers) response.setHeader(name, value);
    next();
  };
}

/** Holds a pipelined request back until its turn. Started earlier, it would miss its client leaving, and never end. */
function oneAtATime(): RequestHandler {
  const waiting = new WeakMap<Socket, number>();
  const add = (socket: Socket, change: number): unknown => waiting.set(socket, (waiting.get(socket) ?? 0) + change);
  return ({ socket }, response, next) => {
    if (response.socket) next();
    // Node reads on without end while nothing has been written. A refusal would have to wait behind the others.
    else if (waiting.get(socket) === MAX_PIPELINED) socket.destroy();
    else {
      add(socket, 1);
      response.once("socket", () => {
        add(socket, -1);
        setImmediate(next);
      });
    }
  };
}

/** For handlers that never throw. Express would match the path anew for each of them. */
const inOneLayer = (...handlers: RequestHandler[]): RequestHandler =>
  handlers.reduceRight(
    (rest, first) => (request, response, next) => first(request, response, () => void rest(request, response, next)),
  );

/**
 * Has Node make each request and response with Express's prototypes. Express would otherwise exchange those afterwards,
 * and V8 would then give up optimising all code that handles them, Node's own included.
 */
function classesFor(app: Express): ServerOptions {
  class AppRequest extends IncomingMessage {}
  class AppResponse<Incoming extends IncomingMessage> extends ServerResponse<Incoming> {}
  app.request = Object.setPrototypeOf(AppRequest.prototype, app.request) as Express["request"];
  app.response = Object.setPrototypeOf(AppResponse.prototype, app.response) as Express["response"];
  return { IncomingMessage: AppRequest, ServerResponse: AppResponse };
}

function createServer(app: Express, { tls }: ServiceOptions): Server {
  const options = { ...HTTP_LIMITS, ...classesFor(app) };
  const server = tls
    ? createHttpsServer({ ...options, handshakeTimeout: TIMEOUTS.headersTimeout, ...tls }, app)
    : createHttpServer(options, app);
  server.keepAliveTimeout = KEEP_ALIVE_MS;
  server.timeout = TIMEOUTS.requestTimeout;
  server.maxConnections = MAX_CONNECTIONS;
  return server;
}

/**
 * Returns the function that closes each connection with no request under way. Node's own leaves out those that have sent
 * nothing yet, such as a browser's spare ones, and a stop would wait for them.
 */
function watchIdleConnections(server: Server): () => void {
  const sockets = new Set<Socket>();
  for (const event of ["connection", "secureConnection"])
    server.on(event, (socket: Socket) => sockets.add(socket.once("close", () => sockets.delete(socket))));
  return () => {
    server.closeIdleConnections();
    for (const socket of sockets) if (socket.bytesRead === 0) socket.destroy();
  };
}

function urlOf(server: Server, { host, tls }: ServiceOptions): string {
  const { port } = server.address() as AddressInfo;
  return `${tls ? "https" : "http"}://${isIPv6(host) ? `[${host}]` : host}:${port}`;
}

/** Whoever asks `/readyz` gives up after a few seconds, so a slow database is reported before then. */
function failIfSlow(probe: Promise<unknown>): Promise<unknown> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(reject, PROBE_MS, new Outage("unavailable", "The database is slow to answer."));
    void probe.then(resolve, reject).finally(() => {
      clearTimeout(timer);
    });
  });
}

/**
 * Listens with the routes that `mount` adds, beside `/healthz`, `/readyz` and `/metrics`. The service is ready while
 * `probeDatabase` resolves.
 */
export async function startService(
  options: ServiceOptions,
  mount: (app: Express, registry: Registry) => void,
  probeDatabase: () => Promise<unknown> = () => Promise.resolve(),
  registry = new Registry(),
): Promise<Service> {
  const { log } = options;
  // Each call starts timers that nothing can stop, so all services in a process share one set.
  if (processMetrics.getMetricsAsArray().length === 0) collectDefaultMetrics({ register: processMetrics });
  let stopping: Promise<void> | undefined;

  const app = express();
  app.set("trust proxy", options.trustProxy ?? false);
  app.set("etag", false);
  app.disable("x-powered-by");
  app.use(
    inOneLayer(oneAtATime(), observeRequests(registry, log), securityHeaders(options.tls !== undefined), limitRates()),
  );
  app.get("/healthz", (_request, response) => response.json({ status: "ok" }));
  app.use((_request, response, next) => {
    if (!stopping) next();
    else {
      response.set("Connection", "close");
      throw new HttpError(503, "stopping", "The server is stopping.", { retryAfterSeconds: 1 });
    }
  });
  app.get("/readyz", async (_request, response) => {
    await failIfSlow(probeDatabase());
    response.json({ status: "ready" });
  });
  app.get("/metrics", async (_request, response) => {
    response.type(registry.contentType).send(await Registry.merge([processMetrics, registry]).metrics());
  });
  mount(app, registry);
  app.use(notFound, problemHandler(log));

  const server = createServer(app, options);
  const closeIdleConnections = watchIdleConnections(server);
  await once(server.listen(options.port, options.host), "listening");
  const url = urlOf(server, options);
  const certificate = options.tls ? describeCertificate(options.tls) : "none";
  log.info({ url, certificate, trustProxy: options.trustProxy ?? "none", logLevel: log.level }, `Listening at ${url}.`);
  options.watchTls?.((tls) => {
    if (!(server instanceof HttpsServer)) throw new Error("A server that started without TLS cannot take it up.");
    server.setSecureContext(tls);
    log.info({ certificate: describeCertificate(tls) }, "Reloaded the certificate.");
  });

  async function stop(graceMs: number): Promise<void> {
    const closed = once(server.close(), "close");
    const sweep = setInterval(closeIdleConnections, 50);
    const deadline = setTimeout(server.closeAllConnections.bind(server), graceMs);
    await closed;
    clearInterval(sweep);
    clearTimeout(deadline);
  }
  return { url, stop: (graceMs = GRACE_MS) => (stopping ??= stop(graceMs)) };
}

/** Starts a service, and calls `release` once it has stopped or has failed to start. */
export async function startWithCleanUp(
  start: () => Promise<Service>,
  release: () => Promise<unknown>,
): Promise<Service> {
  try {
    const service = await start();
    return {
      url: service.url,
      async stop(graceMs) {
        await service.stop(graceMs);
        await release();
      },
    };
  } catch (error) {
    await release();
    throw error;
  }
}
