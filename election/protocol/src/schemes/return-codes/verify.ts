import * as z from "zod/mini";
import type { Engine } from "@ostrakon/crypto-lib";
import { hex32, parse } from "../../encoding/shapes.js";
import { trackerOf } from "../mixed/row.js";
import { rowsShape, verifyRows } from "../mixed/verify.js";
import type { BallotFrame } from "../scheme.js";

/** All that the board can check. The code service checks the annex, and the ballot counts only with its approval. */
export async function verifyWithCodes(engine: Engine, frame: BallotFrame, json: unknown): Promise<string> {
  const { rows, annex } = parse(z.strictObject({ rows: rowsShape(frame), annex: hex32 }), json, "The ballot");
  return trackerOf(frame, await verifyRows(engine, frame, rows), annex);
}
