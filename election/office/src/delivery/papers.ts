import { publicLink, votingLink, type Manifest } from "@ostrakon/protocol";
import { issuerOf } from "../credentials/issuers.js";
import type { OfficeContext } from "../context.js";
import type { Member } from "../members.js";
import { OfficeError } from "../office-error.js";
import { sheetSeedOf } from "../return-codes/sheet-seed.js";
import { codeSheetOf } from "../secrets.js";
import type { Sheet } from "./sheet-pages.js";

/** What voters are told about an open election, however it reaches them. */
export interface Papers {
  readonly manifest: Manifest;
  /** The closing time, after any extension. */
  readonly closes: string;
  readonly fingerprint: string;
  readonly publicLink: string;
  /** Without a code, the booth asks for one. */
  link(code?: string): string;
  /** Undefined where voters have certificates. */
  codeOf(member: Member): string | undefined;
  sheetOf(member: Member): Sheet;
}

/** All of it comes from the office's own messages, so a box cannot have a false key or time sent to the voters. */
export function papersOf(context: OfficeContext): Papers {
  const { signer, manifest, boxUrl, certificates, codeService } = context;
  const { fingerprint } = signer;
  if (signer.has("cancel")) throw new OfficeError("cancelled");
  if (!fingerprint) throw new OfficeError("no-codes-yet", { certificates: certificates !== undefined });
  if (signer.closedBoard ?? signer.has("stop"))
    throw new OfficeError("codes-of-no-use", { certificates: certificates !== undefined });
  const ownCodeOf = (member: Member): string | undefined => issuerOf(context).codeOf?.(context, member);
  return {
    manifest,
    closes: signer.closes,
    fingerprint,
    publicLink: publicLink(boxUrl, manifest.id, fingerprint),
    link: (code) => votingLink(boxUrl, manifest.id, fingerprint, code),
    codeOf: ownCodeOf,
    sheetOf(member) {
      const { id, name, group, language } = member.listed;
      const code = ownCodeOf(member);
      const codes =
        code && codeService ? codeSheetOf(sheetSeedOf(signer), manifest, { code, group }) : { votingCode: code };
      return { ...codes, language, holder: name ? `${name} (${id})` : id };
    },
  };
}
