import { UsageError } from "../errors.js";
import { readSecretLines } from "./secret-file.js";

/** Reads the token, which may be empty. Servers and the office share this, so that one file cannot give two tokens. */
export async function readTokenFile(file: string): Promise<string> {
  const [token = "", ...rest] = await readSecretLines(file, "a token file");
  if (rest.length > 0) throw new UsageError(`${file} must hold the token on one line, and nothing else.`);
  return token;
}
