/**
 * Fetches what the first screen shows. It trusts the box and uses no cryptography, so that the screen comes quickly.
 * Signing in fetches the election again, and checks it against the link's fingerprint.
 */
import { readLink, type Manifest, type Status } from "@ostrakon/protocol";
import type { Attempt, Overview } from "./session/api.js";
import { overviewOf } from "./session/overview.js";

const FINGERPRINT_DIGITS = 64;
const BUSY = [429, 503];
const ATTEMPTS = 6;
const MAX_PAUSE_SECONDS = 15;

const isCutOff = (link: string): boolean => (readLink(link).fingerprint?.length ?? Infinity) < FINGERPRINT_DIGITS;

/**
 * Many voters behind one address may open their links at once, and the box then asks some to wait. `BoxPort` waits too,
 * but would bring its parsers into the first screen.
 */
async function fetchWithRetries(url: string): Promise<Response> {
  for (let attempt = 1; ; attempt++) {
    const response = await fetch(url, { cache: "no-store", redirect: "error" });
    if (!BUSY.includes(response.status) || attempt === ATTEMPTS) return response;
    const seconds = Math.min(Number(response.headers.get("retry-after")) || attempt, MAX_PAUSE_SECONDS);
    await new Promise((resume) => setTimeout(resume, 1000 * seconds));
  }
}

export async function fetchOverview(link: string): Promise<Attempt<Overview>> {
  if (isCutOff(link)) return { problem: "incomplete-link" };
  const { boxUrl, electionId } = readLink(link);
  if (!electionId) return { problem: "unknown-election" };
  const response = await fetchWithRetries(`${boxUrl}/api/elections/${electionId}`).catch(() => undefined);
  if (response && response.status >= 500) return { problem: "box-down" };
  const answer = (await response?.json().catch(() => undefined)) as Partial<Status & { reason: string }> | undefined;
  if (answer?.reason === "unknown-election") return { problem: "unknown-election" };
  const manifest = answer?.manifest as Manifest | undefined;
  return manifest?.id === electionId ? overviewOf(answer as Status, manifest) : { problem: "unreachable" };
}
