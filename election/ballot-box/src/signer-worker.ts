/** The thread of `Signer`. It gets hashes end to end, and answers with their signatures in hex. */
import { parentPort, workerData } from "node:worker_threads";
import { createEd25519Signer } from "@ostrakon/crypto-lib/ed25519";

const HASH_BYTES = 32;
const sign = createEd25519Signer(Buffer.from(workerData as string, "hex"));

parentPort?.on("message", (hashes: Uint8Array) => {
  const signatures: string[] = [];
  for (let at = 0; at < hashes.length; at += HASH_BYTES)
    signatures.push(Buffer.from(sign(hashes.subarray(at, at + HASH_BYTES))).toString("hex"));
  parentPort?.postMessage(signatures);
});
