import { Refusal } from "@ostrakon/protocol";
import { HttpError } from "@ostrakon/server-kit";

export const votingEnded = (): Refusal => new Refusal("closed", "The voting has ended.");

export const sheetVoid = (): Refusal =>
  new Refusal("unknown-credential", "The voter has been removed, or has a new sheet.");

export const confirmedAlready = (): Refusal =>
  new Refusal("duplicate", "The ballot is confirmed, so its codes are no longer given.");

export const keysLost = (): HttpError =>
  new HttpError(
    410,
    "keys-lost",
    "The service lacks this election's slot keys. Its operator must put their file back.",
  );
