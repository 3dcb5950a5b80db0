import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export default function setUpRun() {
  // The tests speak only to loopback, and each of their processes would read all of these certificates.
  delete process.env.NODE_EXTRA_CA_CERTS;
  // The offices of all tests are kept here. The runners end their workers, which so cannot remove it.
  const folder = mkdtempSync(join(tmpdir(), "ostrakon-test-"));
  process.env.TEST_OFFICES_FOLDER = folder;
  return () => rmSync(folder, { recursive: true, force: true });
}
