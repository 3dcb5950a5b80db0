import type * as z from "zod/mini";
import type { Engine } from "@ostrakon/crypto-lib";
import { Equations } from "./equations.js";
import { demand, Place } from "./fault.js";
import { parseJson } from "./json.js";
import { isLitter, type RecordFiles } from "./layout.js";
import { MAX_FILE_BYTES } from "./limits.js";
import { read } from "./values.js";
import type { Warnings } from "./warnings.js";

/** How much may wait for its equations at once, for each thread. */
const FILES_AHEAD = 4;
const BYTES_AHEAD = 2 ** 22;

interface Waiting {
  readonly size: number;
  readonly stop: AbortController;
  /** Never rejects: nobody would be listening yet. */
  readonly failure: Promise<{ error: unknown } | undefined>;
}

/** Reads a record's files into their types, and keeps the engine busy with their equations. */
export class Reader {
  readonly #engine: Engine;
  readonly #files: RecordFiles;
  readonly #warnings: Warnings;

  constructor(engine: Engine, files: RecordFiles, warnings: Warnings) {
    this.#engine = engine;
    this.#files = files;
    this.#warnings = warnings;
  }

  /** The JSON files of a folder. They are sorted, so that every machine finds the same fault first. */
  async list(folder: string): Promise<string[]> {
    const names = (await this.#files.list(folder)).filter((name) => !isLitter(name)).sort();
    const paths = names.map((name) => `${folder}/${name}`);
    const isJson = (path: string): boolean => /\.json$/i.test(path);
    for (const path of paths) {
      if (!isJson(path)) this.#warnings.add("ignored-file", path, "It is not a .json file, and was not read.");
    }
    return paths.filter(isJson);
  }

  async load<T>(file: string, shape: z.ZodMiniType<T>): Promise<T> {
    return (await this.#load(file, shape)).value;
  }

  /**
   * Gives each file to `examine` in turn, which makes the quick checks and queues the equations. Those of several files
   * are in flight at once, and yet the fault that is thrown is the earliest file's.
   */
  async stream<T>(
    files: readonly string[],
    shape: z.ZodMiniType<T>,
    examine: (value: T, file: string, batch: Equations) => void,
    onChecked?: () => void,
  ): Promise<void> {
    const threads = Math.max(1, this.#engine.threads);
    const waiting: Waiting[] = [];
    const settle = async (count: number, bytes: number): Promise<void> => {
      while (waiting.length > count || waiting.reduce((sum, { size }) => sum + size, 0) > bytes) {
        const failure = await waiting.shift()?.failure;
        if (failure) throw failure.error;
        onChecked?.();
      }
    };
    const start = async (file: string): Promise<Waiting> => {
      const { value, size } = await this.#load(file, shape);
      const batch = new Equations();
      examine(value, file, batch);
      const stop = new AbortController();
      const failure = batch.check(this.#engine, stop.signal).then(
        () => undefined,
        (error: unknown) => ({ error }),
      );
      return { size, stop, failure };
    };

    try {
      for (const file of files) {
        const next = await start(file).catch(async (error: unknown) => {
          await settle(0, 0);
          throw error;
        });
        waiting.push(next);
        await settle(FILES_AHEAD * threads, BYTES_AHEAD * threads);
      }
      await settle(0, 0);
    } finally {
      for (const { stop } of waiting) stop.abort();
    }
  }

  async #load<T>(file: string, shape: z.ZodMiniType<T>): Promise<{ value: T; size: number }> {
    const place = new Place(file);
    const bytes = await this.#files.read(file, MAX_FILE_BYTES);
    demand(bytes !== "missing", place, "missing-file", "It is missing, or is not a file.");
    const fits = bytes !== "too-large" && bytes.length <= MAX_FILE_BYTES;
    demand(fits, place, "too-large", `It is larger than ${MAX_FILE_BYTES / 2 ** 20} MiB.`);
    return { value: read(shape, parseJson(bytes, place), place), size: bytes.length };
  }
}
