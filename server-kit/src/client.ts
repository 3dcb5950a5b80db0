import type { Request, Response } from "express";
import { ipKeyGenerator } from "express-rate-limit";

const keyOf = (address: string): string => (address.includes(":") ? ipKeyGenerator(address) : address);

/** Without that header, Express would take a long way to the same answer. */
const addressOf = (request: Request): string | undefined =>
  request.headers["x-forwarded-for"] ? request.ip : request.socket.remoteAddress;

/**
 * Who sent a request, for the limits. All addresses in one IPv6 prefix count as one client, since a subscriber has the
 * whole prefix. Parsing an address is slow, so it is done once for a request.
 */
export const clientOf = (request: Request, response: Response): string =>
  ((response.locals as { client?: string }).client ??= keyOf(addressOf(request) ?? ""));
