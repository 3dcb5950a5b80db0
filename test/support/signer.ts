/** An office that is only a signer, with no database and no rules. */
import { OfficeSigner } from "@ostrakon/office";
import { hashOfReceipt, receiptOf, signMessage } from "@ostrakon/protocol";
import { fetchServiceKeys } from "../../election/office/dist/return-codes/code-service.js";
import { officeKeyOf } from "../../election/office/dist/secrets.js";

/** As `OfficeSigner.create`, for an election such as the first release made. */
export async function createInFormat1(box, draft, { random, operatorToken, codeService: service }) {
  const [id, seed] = [16, 32].map((count) => Buffer.from(random.bytes(count)).toString("hex"));
  const key = officeKeyOf(seed);
  const codeService = draft.scheme === "return-codes" ? await fetchServiceKeys(service, id, draft, 1) : undefined;
  const lacking = { team: undefined, minimumBallots: undefined, weightedTotals: undefined };
  const given = { format: 1, id, trial: true, keys: { office: key.public, box: await box.key() }, codeService };
  const manifest = JSON.parse(JSON.stringify({ ...draft, ...lacking, ...given }));
  const signer = new OfficeSigner(box, { manifest, seed }, { messages: [] }, codeService && service.client);
  await box.create(signMessage(signer.setup, key, "manifest", manifest), operatorToken);
  return signer;
}

export async function lastHashAt(box, { id }) {
  return hashOfReceipt(receiptOf(await box.entry(id, (await box.status(id)).entries - 1)));
}

/** Stops the voting, has the code service's list posted, and closes. Gives the receipt of the close. */
export async function closeAs(signer, box) {
  if (signer.manifest.format === 1) return signer.publish("close", {});
  const stop = signer.accepted("stop").at(0)?.receipt ?? (await signer.publish("stop", {}));
  await signer.returnCodes?.publishConfirmations(stop);
  return signer.publish("close", { previous: await lastHashAt(box, signer.manifest) });
}
