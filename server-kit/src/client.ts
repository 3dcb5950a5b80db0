import type { Request, Response } from "express";
import { ipKeyGenerator } from "express-rate-limit";

const keyOf = (address: string): string => (address.includes(":") ? ipKeyGenerator(address) : address);

/**
 * Who sent a request, for the limits. All addresses in one IPv6 prefix count as one client, since a subscriber has the
 * whole prefix. Parsing an address is slow, so it is done once for a request.
 */
export const clientOf = (request: Request, response: Response): string =>
  ((response.locals as { client?: string }).client ??= keyOf(request.ip ?? ""));
