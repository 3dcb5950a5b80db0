/** Moving the closing time later. It needs the lock `board`, and is safe to repeat. */
import { findAuthorityWarnings } from "./certificates/authority-report.js";
import type { OfficeContext } from "./context.js";
import { parseLocalTime } from "./election-file/local-time.js";
import { OfficeError, zoned } from "./office-error.js";
import { prepareMessage } from "./stage.js";

/** `time` is written as in an election file. */
export async function extendElection(context: OfficeContext, time: string): Promise<void> {
  const { now, closes } = await prepareMessage(context);
  const { manifest, signer } = context;
  const read = parseLocalTime(time, manifest.timezone);
  if ("problem" in read) throw new OfficeError(read.problem);
  const { instant } = read;
  if (signer.closedBoard) throw new OfficeError("closed-for-good");
  if (signer.has("stop")) throw new OfficeError("voting-stopped");
  if (instant < closes)
    throw new OfficeError("extension-too-early", { wanted: zoned(manifest, instant), closes: zoned(manifest, closes) });
  if (instant > closes) {
    const isDraft = manifest.format !== 1 && !signer.has("roll");
    if (now >= closes) throw new OfficeError("extension-too-late", { closes: zoned(manifest, closes), isDraft });
    if (manifest.format !== 1 && instant > manifest.team.expires)
      throw new OfficeError("extension-beyond-term", { expires: zoned(manifest, manifest.team.expires), isDraft });
    await signer.publish("extension", { closes: instant });
  }
  for (const warning of await findAuthorityWarnings({ ...manifest, closes: instant }, context.now()))
    context.warn(warning);
}
