import { asArgument } from "../terminal/shell-argument.js";

/**
 * Verifies `folder` with the very program that is running. A bare `ostrakon` may not be on the PATH, and npx would ask
 * npm for a package of that name, which is not ours.
 */
export const verifyLine = (folder: string): string =>
  [process.execPath, process.argv[1], "verify", folder].map(asArgument).join(" ");
