import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** Makes the folder for the offices of a whole run. The runners end their workers, which so cannot remove it. */
export default function makeOfficesFolder() {
  const folder = mkdtempSync(join(tmpdir(), "ostrakon-test-"));
  process.env.TEST_OFFICES_FOLDER = folder;
  return () => rmSync(folder, { recursive: true, force: true });
}
