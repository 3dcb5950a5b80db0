import { credentialKindNameOf, type CredentialKindName } from "@ostrakon/protocol";
import type { OfficeContext } from "../context.js";
import { certificateIssuer } from "./certificates.js";
import { codeIssuer } from "./codes.js";
import type { Issuer } from "./issuer.js";

const ISSUERS: Readonly<Record<CredentialKindName, Issuer>> = { code: codeIssuer, certificate: certificateIssuer };

export const issuerOf = ({ manifest }: OfficeContext): Issuer => ISSUERS[credentialKindNameOf(manifest)];
