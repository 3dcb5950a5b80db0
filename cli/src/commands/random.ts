import { createAccumulator, FortunaGenerator, type Random } from "@ostrakon/prng";

export interface RandomFlags {
  readonly bytes?: number;
  readonly hex?: boolean;
  readonly seed?: string;
  readonly freshEvery?: number;
}

/** Fortuna takes a new key after each request and each MiB. With any other size, a seed would give other bytes. */
const REQUEST_BYTES = 2 ** 20;
const LINE_BYTES = 32;

function instance({ seed, freshEvery }: RandomFlags, index: number): Pick<Random, "bytes"> {
  if (seed === undefined) return createAccumulator();
  const generator = new FortunaGenerator();
  generator.reseed(new TextEncoder().encode(freshEvery === undefined ? seed : `${seed}/${index}`));
  return generator;
}

function* chunks(flags: RandomFlags): Generator<Uint8Array> {
  const { bytes = Infinity, freshEvery = Infinity } = flags;
  for (let index = 0, done = 0; done < bytes; index++) {
    const source = instance(flags, index);
    const end = Math.min(bytes, done + freshEvery);
    while (done < end) {
      const chunk = source.bytes(Math.min(REQUEST_BYTES, end - done));
      done += chunk.length;
      yield chunk;
    }
  }
}

function* hexLines(source: Iterable<Uint8Array>): Generator<string> {
  let rest = Buffer.alloc(0);
  for (const chunk of source) {
    rest = Buffer.concat([rest, chunk]);
    let text = "";
    for (; rest.length >= LINE_BYTES; rest = rest.subarray(LINE_BYTES)) {
      text += `${rest.toString("hex", 0, LINE_BYTES)}\n`;
    }
    if (text) yield text;
  }
  if (rest.length > 0) yield `${rest.toString("hex")}\n`;
}

/** Resolves to whether anybody still reads. Without the wait, a slow reader would fill this process's memory. */
const write = (chunk: Uint8Array | string): Promise<boolean> =>
  new Promise((resolve) => {
    process.stdout.write(chunk, (error) => {
      resolve(!error);
    });
  });

export async function random(flags: RandomFlags): Promise<void> {
  // Raw bytes hold escape sequences, which a terminal would obey.
  const output = flags.hex || process.stdout.isTTY ? hexLines(chunks(flags)) : chunks(flags);
  for (const chunk of output) if (!(await write(chunk))) return;
}
