import express from "express";
import { createLogger, type Service, type ServiceOptions } from "@ostrakon/server-kit";
import { UsageError } from "../errors.js";
import { unknownVariables, type ListenFlags, type ServerFlags } from "../options.js";
import { stopRequested } from "../terminal/stop-request.js";
import { readTls, validityProblem, watchCertificate } from "./certificate.js";

function readProxies(text: string | undefined): ServiceOptions["trustProxy"] {
  if (!text || /^\d+$/.test(text)) return text ? Number(text) : undefined;
  try {
    express().set("trust proxy", text);
  } catch (cause) {
    throw new UsageError("--trust-proxy takes a number of proxies, or addresses and ranges with commas between.", {
      cause,
    });
  }
  return text;
}

/** With `ServerFlags`, SIGHUP reloads the certificate. A demo, a preview and the benchmark pages end on it instead. */
export async function serviceOptions(name: string, flags: ListenFlags | ServerFlags): Promise<ServiceOptions> {
  const { host, port } = flags;
  if (!host) throw new UsageError("--host needs an address.");
  if (!("logLevel" in flags)) return { host, port, tls: await readTls(flags), log: createLogger(name, "warn") };

  const log = createLogger(name, flags.logLevel);
  const watchTls = watchCertificate(flags, log);
  for (const variable of unknownVariables(Object.keys(process.env))) {
    log.warn({ variable }, `${variable} is set, but no command knows that variable. Check its spelling.`);
  }
  const tls = await readTls(flags);
  const problem = tls && validityProblem(tls);
  if (problem) log.warn(`${problem} Browsers will refuse it.`);
  return { host, port, tls, watchTls, trustProxy: readProxies(flags.trustProxy), log };
}

/** Prints the URL, and stops the service gracefully when asked to. */
export async function runUntilStopped(service: Service): Promise<void> {
  const stopping = stopRequested();
  console.log(service.url);
  await stopping;
  await service.stop();
}
