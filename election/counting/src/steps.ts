/**
 * Work that can be paused. Each yield gives the amount of a piece of it, in units of roughly ten nanoseconds. The amounts
 * that a search through ties counts are part of the rules (docs/methods.md, "The budget").
 */
export type Steps<T> = Generator<number, T, void>;

export function finish<T>(steps: Steps<T>): T {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}
