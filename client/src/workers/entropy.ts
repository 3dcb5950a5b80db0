import { collectEntropy, type EntropyEvent } from "@ostrakon/prng";

const INTERVAL_MS = 250;
const MAX_WAITING_EVENTS = 1000;

/** Passes the page's events to a worker's generator, queueing them until `isReady`. Returns a function that stops it. */
export function forwardEntropy(
  add: (events: EntropyEvent[]) => Promise<unknown>,
  isReady = (): boolean => true,
): () => void {
  const waiting: EntropyEvent[] = [];
  const stopCollecting = collectEntropy((event) => waiting.length < MAX_WAITING_EVENTS && waiting.push(event));
  const forward = (): void => {
    // A failed worker is reported by the call that the user waits for.
    if (waiting.length > 0 && isReady()) add(waiting.splice(0)).catch(() => undefined);
  };
  forward();
  const timer = setInterval(forward, INTERVAL_MS);
  return () => {
    stopCollecting();
    clearInterval(timer);
  };
}
