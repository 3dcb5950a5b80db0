import { platformSeed } from "./platform-seed.js";

interface NodeFiles {
  openSync(path: string, flags: "r"): number;
  readSync(descriptor: number, into: Uint8Array): number;
}

type Reader = () => Uint8Array | undefined;

/** Undefined in a browser, on Windows, and where Node may not read the device. */
function openSystemGenerator(): Reader | undefined {
  // An import of `node:fs` would break the bundlers of pages.
  const node = (globalThis as { process?: { getBuiltinModule?(name: string): unknown } }).process;
  const files = node?.getBuiltinModule?.("node:fs") as NodeFiles | undefined;
  if (!files) return undefined;
  try {
    const device = files.openSync("/dev/urandom", "r");
    return () => {
      const bytes = new Uint8Array(32);
      files.readSync(device, bytes);
      return bytes;
    };
  } catch {
    return undefined;
  }
}

let read: Reader | undefined;

/**
 * 32 bytes that a copy of this process would not get. Node's `getRandomValues` will not do: it is a generator of OpenSSL's,
 * in the process's own memory, which asks the system only now and then.
 */
export function freshBytes(): Uint8Array | undefined {
  read ??= openSystemGenerator() ?? platformSeed;
  return read();
}
