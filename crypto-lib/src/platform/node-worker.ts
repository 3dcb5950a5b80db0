import { parentPort } from "node:worker_threads";
import { createResponder, type Request } from "../pool/messages.js";
import { nodeKernels } from "./node-kernels.js";

const respond = createResponder(nodeKernels);

parentPort?.on("message", (request: Request) => {
  void respond(request).then((reply) => parentPort?.postMessage(reply));
});
