import * as z from "zod/mini";
import { knowsLog, type Engine } from "@ostrakon/crypto-lib";
import { exactly, parse } from "../../encoding/shapes.js";
import { proofShape, readProof, UntrustedElements } from "../../values.js";
import type { BallotFrame } from "../scheme.js";
import { ciphertextShape, readCiphertext, voteKey } from "./content.js";
import { layoutsOf, nonceBitsOf, rowChallenge, trackerOf } from "./row.js";

/** `verifyRows` reads each row. */
export const rowsShape = ({ contests }: BallotFrame): z.ZodMiniType<unknown[]> =>
  exactly(contests.length, z.unknown(), "rows");

/** Gives each row's ciphertext. Whether its plaintexts are a valid vote shows only when they are decrypted. */
export async function verifyRows(engine: Engine, frame: BallotFrame, json: readonly unknown[]): Promise<string[][]> {
  const { election, contests } = frame;
  const { group } = voteKey(election);
  const rows = layoutsOf(frame).map(({ plaintexts }, i) =>
    parse(
      z.strictObject({ vote: ciphertextShape(plaintexts), proof: proofShape }),
      json[i],
      `The ballot's row ${i + 1}`,
    ),
  );
  const intake = new UntrustedElements(group, "The ballot");
  const obligations = rows.map(({ vote, proof }, i) => ({
    claim: {
      group,
      statements: [knowsLog(group.g, readCiphertext(vote, intake.element).alpha)],
      witnessBits: [nonceBitsOf(election)],
      challenge: ([commitment]: readonly bigint[]) => rowChallenge(frame, contests[i], vote, commitment),
    },
    proof: readProof(group, proof),
    what: `that its voter encrypted the row for "${contests[i].id}"`,
  }));
  await intake.verify(engine, obligations);
  return rows.map(({ vote }) => vote);
}

export async function verifyMixed(engine: Engine, frame: BallotFrame, json: unknown): Promise<string> {
  const { rows } = parse(z.strictObject({ rows: rowsShape(frame) }), json, "The ballot");
  return trackerOf(frame, await verifyRows(engine, frame, rows));
}
