import type { RunOptions } from "../pool/pool.js";

/** One count of progress over several batches with `total` jobs in all. Each call gives the listener for one batch. */
export function sharedProgress(total: number, onProgress: RunOptions["onProgress"]): () => (done: number) => void {
  let done = 0;
  return () => {
    let before = 0;
    return (now) => {
      done += now - before;
      before = now;
      onProgress?.(done, total);
    };
  };
}
