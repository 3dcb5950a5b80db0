/** The thread of sqlite-thread.ts. It answers one request at a time, in order. */
import { parentPort } from "node:worker_threads";
import { givesRows, openDurably } from "./load.js";
import type { Row, SqliteFile } from "./sqlite-file.js";

export type Request =
  | { readonly kind: "open"; readonly path: string }
  | { readonly kind: "statement"; readonly text: string; readonly parameters: readonly unknown[] }
  | { readonly kind: "close" };

interface Result {
  readonly rows?: Row[];
  readonly changes?: number;
}

export interface Reply extends Result {
  /** A cloned error would lose its codes. */
  readonly failure?: { readonly message: string; readonly errcode?: number; readonly code?: string };
}

let file: SqliteFile | undefined;

async function serve(request: Request): Promise<Result> {
  if (request.kind === "open") {
    file = await openDurably(request.path);
    // A statement that inserts many rows keeps a journal of its own, which would otherwise need a temporary file.
    file.run("pragma temp_store = MEMORY", []);
  } else if (request.kind === "close") await file?.close();
  else if (!file) throw new Error("The database is not open.");
  else if (givesRows(request.text)) return { rows: file.all(request.text, request.parameters) };
  // A full disk has ended the transaction already, and a failed rollback would hide that cause.
  else if (request.text !== "rollback" || file.inTransaction)
    return { changes: file.run(request.text, request.parameters) };
  return {};
}

parentPort?.on("message", (request: Request) => {
  void serve(request)
    .catch((error: unknown): Reply => {
      const { message, errcode, code } = error as NonNullable<Reply["failure"]>;
      return { failure: { message, errcode, code } };
    })
    .then((reply) => parentPort?.postMessage(reply));
});
