/** The monitor or the mirror cannot do its work. The message says why. */
export class ObserverError extends Error {
  override readonly name = "ObserverError";
}
