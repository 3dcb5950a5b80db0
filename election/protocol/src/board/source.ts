/** The board's entries from a position on, one line each. It is read again when the ballots are tallied. */
export type BoardSource = (from: number) => AsyncIterable<string>;

/** A board could not be fetched. That says nothing against the board itself. */
export class SourceError extends Error {}
