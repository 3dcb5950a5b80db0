import { certificatePolicyOf, publicLink, votingLink, type Manifest } from "@ostrakon/protocol";
import { codeOf, type Member } from "../members.js";
import type { OfficeSigner } from "../office.js";
import { codeSheetOf } from "../secrets.js";
import { LetterError } from "./letter-error.js";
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
export function papersOf({ office, boxUrl }: { office: OfficeSigner; boxUrl: string }): Papers {
  const { manifest, seed } = office.charter;
  const fingerprint = office.accepted("open").at(0)?.body.fingerprint;
  const hasCodes = !certificatePolicyOf(manifest);
  if (!fingerprint) throw new LetterError({ code: "no-codes-yet", params: { hasCodes } });
  if (office.closedBoard) throw new LetterError({ code: "codes-of-no-use", params: { hasCodes } });
  const ownCodeOf = (member: Member): string | undefined => (hasCodes ? codeOf(office, member) : undefined);
  return {
    manifest,
    closes: office.accepted("extension").at(-1)?.body.closes ?? manifest.closes,
    fingerprint,
    publicLink: publicLink(boxUrl, manifest.id, fingerprint),
    link: (code) => votingLink(boxUrl, manifest.id, fingerprint, code),
    codeOf: ownCodeOf,
    sheetOf(member) {
      const { id, name, group, language } = member.listed;
      const code = ownCodeOf(member);
      const codes = code && manifest.codeService ? codeSheetOf(seed, manifest, { code, group }) : { votingCode: code };
      return { ...codes, language, holder: name ? `${name} (${id})` : id };
    },
  };
}
