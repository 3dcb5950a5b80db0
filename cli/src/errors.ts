import { describe, ProblemError, type Problem } from "@ostrakon/intl";
import { en as observer, type Problem as ObserverProblem } from "@ostrakon/locales/observer";
import { printable } from "./terminal/printable.js";

export const EXIT = { fine: 0, failed: 1, unusable: 2 } as const;

/** The input or the call is unusable. A person sees only the message, and a program also gets the problem. */
export class UsageError extends Error {
  override readonly name = "UsageError";
  readonly problem: Problem;

  constructor(message: string, { code = "usage", params = {}, ...options }: Partial<Problem> & ErrorOptions = {}) {
    super(message, options);
    this.problem = { code, params };
  }
}

const SYSTEM_CAUSES: Readonly<Record<string, string>> = {
  ENOENT: "there is no such file or folder",
  ENOTDIR: "a part of the path is not a folder",
  EISDIR: "it is a folder",
  EEXIST: "a file is in the way",
  EACCES: "permission is denied",
  EPERM: "permission is denied",
  EROFS: "the disk is read-only",
  ENOSPC: "the disk is full",
  EADDRINUSE: "the port is in use. Choose another with --port",
  EADDRNOTAVAIL: "this machine does not have that address",
  ENOTFOUND: "the host name is unknown",
  EAI_AGAIN: "the host name is unknown",
};
/** The message of each of these errors says all that the user needs. */
const SELF_EXPLANATORY = ["UsageError", "StorageError", "KernelUnavailableError", "UnavailableError"];

/** One line for a fault that the user can mend, and the stack for any other. */
export function explain(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  const { code = "", path, address, hostname, port } = error as Error & Partial<Record<string, string>>;
  // These two may quote voters, guardians and servers.
  if (error.name === "OfficeError") return printable(error.message);
  if (error.name === "ObserverError") return printable(describe(observer, problemOf(error) as ObserverProblem));
  if (SELF_EXPLANATORY.includes(error.name)) return error.message;
  if (!Object.hasOwn(SYSTEM_CAUSES, code)) return error.stack ?? error.message;
  const subject = path ?? [address ?? hostname, port].filter(Boolean).join(":");
  return `Cannot use ${subject || "the path"}: ${SYSTEM_CAUSES[code]}.`;
}

/** The code and params of a failure, for `--json`. */
export function problemOf(error: unknown): Problem {
  if (error instanceof UsageError || error instanceof ProblemError) return error.problem as Problem;
  const { name, code = "", path } = error as Partial<Record<string, string>>;
  if (name === "CommanderError") return { code: "usage", params: {} };
  if (Object.hasOwn(SYSTEM_CAUSES, code)) return { code: "system-error", params: { cause: code, path } };
  return { code: "failed", params: {} };
}
