/**
 * Transactions on a pool of connections. Each brings its own settings, and leaves nothing in the session, since behind
 * a pooler the next one may run in another session.
 */
import { Socket } from "node:net";
import type { Pool, PoolClient, QueryResult } from "pg";

export interface Limits {
  /** How long the server may say nothing while an answer is due. */
  readonly silenceMs: number;
  /** How long a statement waits for a lock. It is less than `silenceMs`, or the server would go on waiting for nobody. */
  readonly lockMs: number;
  /** How long the server keeps the transaction, and its locks, for a client that says nothing. */
  readonly idleMs: number;
}

const STATEMENT_MS = 30_000;
/** How long a reused connection may take over `begin`. That waits for no lock, and a new connection costs little. */
const BEGIN_AGAIN_MS = 2000;

/** These override the server's settings. `transaction_timeout`, which newer servers have, would stop a backup. */
const settingsFor = ({ lockMs, idleMs }: Limits): string => `select
  set_config('synchronous_commit',
    case current_setting('synchronous_commit') when 'remote_apply' then 'remote_apply' else 'on' end, true),
  set_config('statement_timeout', '${STATEMENT_MS}', true),
  set_config('lock_timeout', '${lockMs}', true),
  set_config('idle_in_transaction_session_timeout', '${idleMs}', true),
  case when current_setting('transaction_timeout', true) <> '0' then set_config('transaction_timeout', '0', true) end,
  current_setting('fsync') as fsync,
  current_setting('server_encoding') as encoding,
  pg_is_in_recovery() or current_setting('default_transaction_read_only')::boolean as read_only`;

interface Server {
  readonly fsync: string;
  readonly encoding: string;
  readonly read_only: boolean;
}

function demandFit({ fsync, encoding, read_only }: Server): void {
  if (fsync !== "on") throw new Error("It runs with fsync off, so a power cut could lose what it has stored");
  if (read_only) throw new Error("It takes no writes. It may be a standby");
  if (!["UTF8", "SQL_ASCII"].includes(encoding))
    throw new Error(`Its encoding is ${encoding}, which cannot hold every name. Create it with UTF8`);
}

/** Destroys a connection, since closing it in order would wait for an answer that may never come. */
export function discard(client: PoolClient): void {
  client.connection.stream.destroy();
  client.release(true);
}

export class Transactions {
  readonly #pool: Pool;
  readonly #idleSince = new WeakMap<PoolClient, number>();
  #lastSilence = -Infinity;

  constructor(pool: Pool) {
    this.#pool = pool;
    pool.on("release", (_error, client) => this.#idleSince.set(client, performance.now()));
  }

  /** Gives a connection on which `begin` has run. Nothing has been stored until then, so dead ones are passed over. */
  async begin(begin: string, limits: Limits): Promise<PoolClient> {
    for (;;) {
      const client = await this.#pool.connect();
      const idleSince = this.#idleSince.get(client);
      // A fault that silences one connection has usually silenced all, and waiting for each in turn would take long.
      if (idleSince !== undefined && idleSince < this.#lastSilence) {
        discard(client);
        continue;
      }
      try {
        const silenceMs = idleSince === undefined ? limits.silenceMs : BEGIN_AGAIN_MS;
        const answers = await this.awaitAnswer(client, silenceMs, client.query(`${begin}; ${settingsFor(limits)}`));
        demandFit((answers as unknown as QueryResult<Server>[])[1].rows[0]);
        return client;
      } catch (error) {
        discard(client);
        if (idleSince === undefined) throw error;
      }
    }
  }

  /** Breaks the connection if no byte moves for `silenceMs`. A large entry on a slow line may take longer as a whole. */
  async awaitAnswer<T>(client: PoolClient, silenceMs: number, asked: Promise<T>): Promise<T> {
    const socket = client.connection.stream;
    if (!(socket instanceof Socket)) throw new TypeError("The database's connection is not a socket.");
    const onTimeout = (): void => {
      const { bytesRead } = socket;
      // If this process has been busy, the answer may be waiting to be read.
      setImmediate(() => {
        if (socket.bytesRead !== bytesRead) return;
        this.#lastSilence = performance.now();
        socket.destroy(new Error(`It has been silent for ${silenceMs / 1000} seconds`));
      });
    };
    socket.setTimeout(silenceMs).on("timeout", onTimeout);
    try {
      return await asked;
    } finally {
      socket.setTimeout(0).off("timeout", onTimeout);
    }
  }
}
