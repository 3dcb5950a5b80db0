import { malformed, unsupported } from "../errors.js";
import { checkLimit, LIMITS } from "../limits.js";
import { fromBinary } from "./binary-strings.js";

/** Decided by the first bytes. A search for "BEGIN" would find a block smuggled inside a DER certificate. */
const isDer = (bytes: Uint8Array): boolean =>
  bytes[0] === 0x30 && ((bytes[1] >= 0x80 && bytes[1] <= 0x84) || bytes[1] === bytes.length - 2);

function decodeBody(body: string): Uint8Array {
  if (body.includes("Proc-Type:")) throw unsupported("An encrypted PEM block");
  try {
    return fromBinary(atob(body.replace(/\s/g, "")));
  } catch {
    throw malformed("A PEM block is not valid base64.");
  }
}

/** The input itself if it is DER, or else its PEM blocks with one of these labels. Other text is passed over. */
export function derBlocks(input: Uint8Array | string, labels: readonly string[]): Uint8Array[] {
  if (typeof input !== "string" && !(input instanceof Uint8Array)) throw new TypeError("Pass a Uint8Array or text.");
  checkLimit(input.length, LIMITS.fileBytes, "bytes in the file");
  if (typeof input !== "string" && isDer(input)) return [input];
  const text = typeof input === "string" ? input : new TextDecoder().decode(input);
  const blocks: Uint8Array[] = [];
  let open: { label: string; start: number } | undefined;
  for (const { 0: line, 1: edge, 2: label, index } of text.matchAll(/-----(BEGIN|END) ([A-Z0-9 ]{1,40})-----/g)) {
    if (edge === "BEGIN" && !open) {
      open = { label, start: index + line.length };
      continue;
    }
    if (edge !== "END" || open?.label !== label) throw malformed("The BEGIN and END lines of a PEM block differ.");
    if (labels.includes(label)) blocks.push(decodeBody(text.slice(open.start, index)));
    checkLimit(blocks.length, LIMITS.items, "PEM blocks");
    open = undefined;
  }
  // Passing over it would silently drop the last certificate of a file that was cut short.
  if (open) throw malformed("A PEM block has no END line.");
  if (blocks.length === 0) throw malformed(`The input is neither DER nor PEM with a ${labels[0]} block.`);
  return blocks;
}

export function oneDerBlock(input: Uint8Array | string, labels: readonly string[]): Uint8Array {
  const blocks = derBlocks(input, labels);
  if (blocks.length > 1) throw malformed(`The input has ${blocks.length} ${labels[0]} blocks, where one is expected.`);
  return blocks[0];
}
