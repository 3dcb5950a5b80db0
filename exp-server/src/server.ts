import type { Request, RequestHandler, Response } from "express";
import { Counter, Gauge, type Registry } from "prom-client";
import { groups, type KernelName, type Pool } from "@ostrakon/crypto-lib";
import { Admission, allowOrigins, connectionSignal, HttpError, onlyMethods, readJson } from "@ostrakon/server-kit";
import { startService, startWithCleanUp } from "@ostrakon/server-kit";
import type { Charge, Service, ServiceOptions } from "@ostrakon/server-kit";
import { startPool, type KernelOptions } from "./kernel.js";
import { LaneSharing } from "./lane-sharing.js";
import { bodyAdmission, bodyLimits, DEFAULT_LIMITS, WORK_UNIT, workAdmission, type Limits } from "./limits.js";
import { describeApi } from "./openapi.js";
import { parseRequest } from "./request.js";
import { doWork, planWork } from "./work.js";

export interface ExpServerOptions extends ServiceOptions, KernelOptions {
  /** The origins whose pages may call the server. The default is all. */
  readonly origins?: readonly string[];
  /** The moduli that the server works with. The default is all. */
  readonly moduli?: readonly bigint[];
  readonly limits?: Partial<Limits>;
}

export interface ExpServer extends Service {
  readonly kernel: KernelName;
}

function createModexpHandler(
  pool: Pool,
  limits: Limits,
  moduli: ExpServerOptions["moduli"],
  registry: Registry,
): RequestHandler {
  const threads = Math.max(1, pool.workers);
  const sharing = new LaneSharing(pool);
  const bodies = new Admission(bodyAdmission(limits));
  const queue = new Admission(workAdmission(limits, threads));
  const registers = [registry];
  const done = new Counter({ name: "ostrakon_modexps_total", help: "Exponentiations answered.", registers });
  new Gauge({
    name: "ostrakon_queued_work",
    help: "Estimated work under way, in full 3072-bit exponentiations.",
    registers,
    collect() {
      this.set(queue.load.cost);
    },
  });
  const kernel = new Gauge({
    name: "ostrakon_threads",
    help: "Threads, by kernel.",
    labelNames: ["kernel"],
    registers,
  });
  kernel.set({ kernel: pool.kernel }, threads);

  const checkCost = (cost: number): void => {
    if (cost <= limits.work) return;
    const detail = `A request may hold at most ${limits.work} ${WORK_UNIT}, each a full 3072-bit exponentiation.`;
    throw new HttpError(413, "too-much-work", detail, { limit: limits.work });
  };

  async function answer(request: Request, response: Response, chargeBytes: Charge): Promise<void> {
    const parsed = parseRequest(await readJson(request, bodyLimits(limits), chargeBytes), limits.batch);
    if (moduli && !parsed.jobs.every(({ modulus }) => moduli.includes(modulus.value))) {
      throw new HttpError(422, "modulus-not-allowed", "This server works only with certain moduli.");
    }
    const work = planWork(parsed.jobs, pool, checkCost);
    response.locals.logged = { jobs: parsed.jobs.length };
    // A short request can have a long answer, which waits in memory until it is read.
    chargeBytes(parsed.jobs.reduce((sum, { modulus }) => sum + modulus.bits / 4, 0));
    const results = await queue.admit(request, response, (chargeWork) => {
      chargeWork(work.cost);
      return doWork(sharing, threads, work, connectionSignal(response));
    });
    done.inc(results.length);
    // All servers' answers together open a ballot, and nginx would keep a long one in a file for a slow reader.
    response.set({ "Cache-Control": "no-store", "X-Accel-Buffering": "no" }).json(parsed.answer(results));
  }

  return (request, response) => bodies.admit(request, response, (charge) => answer(request, response, charge));
}

const nameOfModulus = (modulus: bigint): string =>
  Object.values(groups).find((group) => group.kind === "modular" && group.p === modulus)?.name ?? modulus.toString(16);

export async function startExpServer(options: ExpServerOptions): Promise<ExpServer> {
  const { log } = options;
  const limits = { ...DEFAULT_LIMITS, ...options.limits };
  const { pool, warning } = await startPool(options);
  const start = (): Promise<Service> =>
    startService(options, (app, registry) => {
      app.get("/openapi.json", (_request, response) => response.json(describeApi(limits)));
      app
        .route("/api/modexp")
        .all(allowOrigins(options.origins))
        .post(createModexpHandler(pool, limits, options.moduli, registry))
        .all(onlyMethods("POST"));
    });
  const service = await startWithCleanUp(start, () => pool.close());
  const served = { origins: options.origins ?? "all", moduli: options.moduli?.map(nameOfModulus) ?? "all" };
  log.info({ kernel: pool.kernel, threads: pool.workers, ...served, limits }, `Running on the ${pool.kernel} kernel.`);
  if (warning) log.warn(warning);
  return { ...service, kernel: pool.kernel };
}
