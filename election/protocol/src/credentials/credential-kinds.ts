import type { Manifest } from "../manifest/manifest.js";
import { byCertificate } from "./certificate.js";
import { byCode } from "./code.js";
import { credentialKindNameOf, type CredentialKind, type CredentialKindName } from "./credential-kind.js";

const CREDENTIAL_KINDS: Readonly<Record<CredentialKindName, CredentialKind>> = {
  code: byCode,
  certificate: byCertificate,
};

export const credentialKindOf = (manifest: Manifest): CredentialKind =>
  CREDENTIAL_KINDS[credentialKindNameOf(manifest)];
