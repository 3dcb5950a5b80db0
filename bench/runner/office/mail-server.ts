import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { SMTPServer } from "smtp-server";

/** Runs `use` with a mail server on this machine that takes `quota` mails, and refuses the rest. Resolves to how many it took. */
export async function withMailServer(quota: number, use: (url: string) => Promise<unknown>): Promise<number> {
  let taken = 0;
  const server = new SMTPServer({
    authOptional: true,
    disableReverseLookup: true,
    disabledCommands: ["STARTTLS"],
    onData(mail, _, done) {
      mail.resume().on("end", () => {
        const isOver = taken === quota;
        if (!isOver) taken++;
        done(
          isOver ? Object.assign(new Error("5.4.5 Daily sending limit exceeded"), { responseCode: 550 }) : undefined,
        );
      });
    },
  });
  const listener = server.listen(0, "127.0.0.1");
  await once(listener, "listening");
  try {
    await use(`smtp://127.0.0.1:${(listener.address() as AddressInfo).port}`);
    return taken;
  } finally {
    await new Promise<void>((closed) => {
      server.close(closed);
    });
  }
}
