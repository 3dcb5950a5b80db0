import type { Problem } from "@ostrakon/locales/observer";

/** One way in which a box departs from this machine's build, or from the link. */
export interface Difference {
  readonly kind: "bytes" | "missing" | "redirect" | "unreadable" | "policy" | "header" | "board" | "election";
  /** Its params may quote the box. */
  readonly problem: Problem;
  /** The path at which a file was requested, and the file's name in SHA256SUMS. */
  readonly path?: string;
  readonly file?: string;
  /** The position of the first byte that differs, counted from 0. */
  readonly offset?: number;
  /** The SHA-256 of this machine's file or list, and that of the box's. */
  readonly expected?: string;
  readonly found?: string;
}
