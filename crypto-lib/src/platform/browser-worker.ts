/** A kernel worker. It serves whoever started it, or the port that its first message carries. */
import { portableKernels } from "../kernels/load.js";
import { createResponder, type Request } from "../pool/messages.js";

const respond = createResponder(portableKernels);

function serve(endpoint: Pick<MessagePort, "onmessage" | "postMessage">): void {
  endpoint.onmessage = ({ data, ports }: MessageEvent<Request>) => {
    if (ports.length > 0) {
      serve(ports[0]);
      endpoint.postMessage("connected");
    } else {
      void respond(data).then((reply) => {
        endpoint.postMessage(reply);
      });
    }
  };
}

serve(self as unknown as MessagePort);
