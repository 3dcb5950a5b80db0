/** Something in which a box departs from this machine's build, or from the link. */
export interface Difference {
  readonly kind: "bytes" | "missing" | "redirect" | "unreadable" | "policy" | "header" | "board" | "election";
  /** It may quote the box. */
  readonly message: string;
  /** Where a file was asked for, and its name in SHA256SUMS. */
  readonly path?: string;
  readonly file?: string;
  /** Of the first byte that differs, from 0. */
  readonly offset?: number;
  /** The SHA-256 of this machine's file or list, and of the box's. */
  readonly expected?: string;
  readonly found?: string;
}

export const differenceInWords = ({ path, message }: Difference): string => (path ? `${path}: ${message}` : message);
