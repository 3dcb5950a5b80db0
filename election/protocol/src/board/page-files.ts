/** The office's word on which files the election's pages are made of (docs/code-integrity.md). */
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import { sha256 } from "@ostrakon/crypto-lib/sha256";
import * as z from "zod/mini";
import { hex32 } from "../encoding/shapes.js";

const MAX_FILES = 1000;
const MAX_NAME_LENGTH = 200;

/** No name can leave its folder, be taken for an option, or need escaping in a URL or by `sha256sum`. */
const isFileName = (name: string): boolean => name.length <= MAX_NAME_LENGTH && /^\w[\w.-]*(\/\w[\w.-]*)*$/.test(name);

const fileShape = z.strictObject({
  name: z.string().check(z.refine(isFileName, `Expected a plain relative path of up to ${MAX_NAME_LENGTH} characters`)),
  sha256: hex32,
});
export type PageFile = z.infer<typeof fileShape>;

export const pageFilesShape = z.pipe(
  // The length goes first, so that a long list is refused before its items are read.
  z.array(z.unknown()).check(z.minLength(1), z.maxLength(MAX_FILES)),
  z
    .array(fileShape)
    .check(
      z.refine(
        (files) => files.every(({ name }, i) => i === 0 || files[i - 1].name < name),
        "Expected different names, in rising order",
      ),
    ),
);

/** The text of a build's SHA256SUMS. */
const pageListOf = (files: readonly PageFile[]): string =>
  files.map((file) => `${file.sha256}  ${file.name}\n`).join("");

/** What `sha256sum SHA256SUMS` prints, so that anyone can compare it without Ostrakon. */
export const pagesDigest = (files: readonly PageFile[]): string => bytesToHex(sha256(utf8ToBytes(pageListOf(files))));
