import workerThreads from "node:worker_threads";
import { onTestFinished } from "vitest";
import { wrap } from "./wrap.js";

function refuse() {
  throw Object.assign(new Error("EAGAIN"), { code: "ERR_WORKER_INIT_FAILED" });
}

/** Until the test ends, starting a worker fails as it does where the system allows no further thread. */
export const refuseThreads = () => onTestFinished(wrap(workerThreads, "Worker", () => refuse));
