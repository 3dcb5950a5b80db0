import { createHash, timingSafeEqual } from "node:crypto";
import type { Request, Response } from "express";
import { HttpError } from "./problem.js";

export function demandOperator({ headers }: Request, response: Response, token: string): void {
  const [given, wanted] = [headers.authorization ?? "", `Bearer ${token}`].map((text) =>
    createHash("sha256").update(text).digest(),
  );
  if (timingSafeEqual(given, wanted)) return;
  response.set("WWW-Authenticate", "Bearer");
  throw new HttpError(401, "not-operator", "Setting up an election takes the operator's token.");
}
