/** The part of smtp-server that is used here. It ships without types. */
declare module "smtp-server" {
  import type { EventEmitter } from "node:events";
  import type { Server } from "node:net";
  import type { Readable } from "node:stream";

  export class SMTPServer extends EventEmitter {
    constructor(options: {
      authOptional: boolean;
      disableReverseLookup: boolean;
      disabledCommands: string[];
      onData: (mail: Readable, session: unknown, done: (error?: Error) => void) => void;
    });
    listen(port: number, host: string): Server;
    close(done: () => void): void;
  }
}
