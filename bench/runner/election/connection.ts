/** A voter's connection to the box. Node's own HTTP client would take several times as much of the processor from it. */
import { connect, type Socket } from "node:net";

const END_OF_HEAD = "\r\n\r\n";

export class Connection {
  readonly #socket: Socket;
  readonly #head: string;
  #received = "";
  #failure: Error | undefined;
  #waiting: { resolve(): void; reject(error: Error): void } | undefined;

  /** `url` is the address of a board on loopback. */
  constructor(url: string) {
    const { host, hostname, port, pathname } = new URL(url);
    this.#head = `POST ${pathname} HTTP/1.1\r\nHost: ${host}\r\nContent-Type: application/json\r\nContent-Length: `;
    this.#socket = connect({ host: hostname, port: Number(port), noDelay: true })
      .setEncoding("latin1")
      .on("data", (piece: string) => {
        this.#read(piece);
      })
      .on("error", (error) => (this.#failure = error))
      .on("close", () => this.#waiting?.reject((this.#failure ??= new Error("The box has closed a connection."))));
  }

  /** Resolves once the whole receipt has come. Post the next ballot only then. */
  post(ballot: string): Promise<void> {
    return new Promise((resolve, reject) => {
      if (this.#socket.destroyed) reject(this.#failure ?? new Error("The connection is closed."));
      this.#waiting = { resolve, reject };
      this.#socket.write(`${this.#head}${Buffer.byteLength(ballot)}${END_OF_HEAD}${ballot}`);
    });
  }

  close(): void {
    this.#socket.destroy();
  }

  #read(piece: string): void {
    const answer = (this.#received += piece);
    const end = answer.indexOf(END_OF_HEAD);
    if (end < 0) return;
    const length = /^content-length: (\d+)/im.exec(answer)?.[1];
    if (length && answer.length < end + END_OF_HEAD.length + Number(length)) return;
    this.#received = "";
    if (length && answer.startsWith("HTTP/1.1 200 ")) this.#waiting?.resolve();
    else this.#waiting?.reject(new Error(`The box gave a ballot no receipt: ${answer}`));
  }
}
