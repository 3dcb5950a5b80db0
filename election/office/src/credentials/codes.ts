import { credentialOf } from "@ostrakon/protocol";
import type { OfficeContext } from "../context.js";
import { votingCodeOf } from "../secrets.js";
import { placeOf, type Holder, type Issuer } from "./issuer.js";

export const codeOf = ({ signer }: OfficeContext, { key, serial }: Pick<Holder, "key" | "serial">): string =>
  votingCodeOf(signer.seed, key, serial);

export const codeIssuer: Issuer = {
  task: "make-codes",
  codeOf,
  credentialOf: (context, holder) => credentialOf(context.manifest.id, codeOf(context, holder)).public,
  async enrol(context, election, holders, report) {
    const { signer, getEngine } = context;
    const voters = holders.map((holder) => ({
      ...placeOf(holder),
      code: codeOf(context, holder),
      key: holder.serial === 0 ? holder.firstCredential : undefined,
    }));
    await signer.enrol(election, await signer.withSheets({ engine: await getEngine() }, voters, report));
  },
};
