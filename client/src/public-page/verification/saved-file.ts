/** The file that a reader chose under "Verify a saved record". */
import { parseEntry, parseManifest, Refusal, type BoardSource } from "@ostrakon/protocol";
import { readChunks } from "@ostrakon/protocol/encoding";
import { readReceipt, recordSource } from "@ostrakon/protocol/verification";
import { readLineAt, UnavailableError } from "@ostrakon/transport";

/** Why a file says nothing about this election. */
export type WrongFile = "receipt" | "not-a-record" | "other-election" | "cut-off";

async function* readBytes(file: File, onRead?: (bytes: number) => void): AsyncIterable<Uint8Array> {
  let bytes = 0;
  try {
    for await (const chunk of readChunks(file.stream())) {
      bytes += chunk.length;
      onRead?.(bytes);
      yield chunk;
    }
  } catch {
    throw new UnavailableError("The file cannot be read.");
  }
}

export const boardInFile = (file: File, onRead?: (bytes: number) => void): BoardSource =>
  recordSource(() => readBytes(file, onRead));

function undefinedIfRefused(error: unknown): undefined {
  if (!(error instanceof Refusal)) throw error;
  return undefined;
}

async function readElectionId(file: File): Promise<string | undefined> {
  const line = await readLineAt(boardInFile(file), 0);
  return line === undefined ? undefined : parseEntry(line).election;
}

/** Looks only at how the file begins. Undefined if that is an entry of this election. */
export async function findWrongFile(file: File, electionId: string): Promise<WrongFile | undefined> {
  const id = await readElectionId(file).catch(undefinedIfRefused);
  if (id !== undefined) return id === electionId ? undefined : "other-election";
  return (await readReceipt(readBytes(file)).catch(undefinedIfRefused)) ? "receipt" : "not-a-record";
}

/** Whether the record ends while the office could still replace the manifest. It reads no further than that. */
export async function isOfDraft(file: File): Promise<boolean> {
  try {
    for await (const line of boardInFile(file)(0)) {
      const { kind, body } = parseEntry(line);
      if (kind === "roll" || kind === "cancel") return false;
      if (kind === "manifest" && parseManifest(body).format === 1) return false;
    }
    return true;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return false;
  }
}
