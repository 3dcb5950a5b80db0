import { Kysely, PostgresDialect, type PostgresPoolClient } from "kysely";
import type { PoolClient, QueryResult } from "pg";
import type { Outage } from "../errors.js";
import { LONG_WORK, type AnyTables, type Connection } from "../format.js";
import { isStatementsFault, outageFrom } from "./failures.js";
import { discard, Transactions, type Limits } from "./transactions.js";
import { clientConfigOf } from "./url.js";

const CONNECT_MS = 10_000;
/** These are short, since an entry whose commit never comes blocks its position until the server drops it. */
const ONE_STATEMENT: Limits = { silenceMs: 5000, lockMs: 4000, idleMs: 5000 };
const TRANSACTION: Limits = { ...ONE_STATEMENT, idleMs: 20_000 };
const LONG_TRANSACTION: Limits = { silenceMs: 35_000, lockMs: 30_000, idleMs: 60_000 };

/** The server's default could be stricter, and would then make two boxes' writes fail where they should wait. */
const BEGIN = "begin isolation level read committed";

/** Acts as Kysely's connection. It borrows a real one for each transaction, and runs nothing outside of one. */
class Lease {
  readonly #transactions: Transactions;
  readonly #user: string;
  #client: PoolClient | undefined;
  #limits = ONE_STATEMENT;
  #lost: Outage | undefined;

  constructor(transactions: Transactions, user: string) {
    this.#transactions = transactions;
    this.#user = user;
  }

  async query(text: string, values: unknown[]): Promise<Partial<QueryResult>> {
    if (this.#lost) throw this.#lost;
    try {
      if (this.#client) return await this.#continue(this.#client, text, values);
      if (!text.startsWith("begin")) return await this.#runAlone(text, values);
      await this.#begin(text === "begin" ? BEGIN : text, text.endsWith(LONG_WORK) ? LONG_TRANSACTION : TRANSACTION);
      return {};
    } catch (error) {
      if (isStatementsFault(error)) throw error;
      this.release();
      throw (this.#lost = outageFrom(error, this.#user));
    }
  }

  /** A connection that is still borrowed is in a transaction or awaits an answer, so it cannot go back to the pool. */
  release(): void {
    if (this.#client) discard(this.#client);
    this.#client = undefined;
  }

  async #begin(begin: string, limits: Limits): Promise<PoolClient> {
    this.#limits = limits;
    return (this.#client = await this.#transactions.begin(begin, limits));
  }

  async #continue(client: PoolClient, text: string, values: unknown[]): Promise<QueryResult> {
    const result = await this.#transactions.awaitAnswer(client, this.#limits.silenceMs, client.query(text, values));
    if (text === "commit" || text === "rollback") this.#giveBack(client);
    return result;
  }

  /** The commit is sent right behind the statement, which saves a round trip. After a failure it acts as a rollback. */
  async #runAlone(text: string, values: unknown[]): Promise<QueryResult> {
    const client = await this.#begin(BEGIN, ONE_STATEMENT);
    const both = Promise.allSettled([client.query(text, values), client.query("commit")]);
    const [result, commit] = await this.#transactions.awaitAnswer(client, ONE_STATEMENT.silenceMs, both);
    if (commit.status === "fulfilled") this.#giveBack(client);
    else this.release();
    if (result.status === "rejected") throw result.reason;
    if (commit.status === "rejected") throw commit.reason;
    return result.value;
  }

  #giveBack(client: PoolClient): void {
    this.#client = undefined;
    client.release();
  }
}

/** Connections are made when they are needed, and made anew after the server has restarted or fallen silent. */
export async function connectPostgres(url: string, connections = 8): Promise<Connection> {
  const { default: pg } = await import("pg");
  const config = clientConfigOf(url, (plain) => new pg.Client(plain).host);
  const pool = new pg.Pool({
    ...config,
    fallback_application_name: "ostrakon",
    max: connections,
    pipeline: true,
    idleTimeoutMillis: 0,
    // A silent connection never finishes closing, and would keep the process from ending.
    allowExitOnIdle: true,
    connectionTimeoutMillis: CONNECT_MS,
    keepAlive: true,
    keepAliveInitialDelayMillis: CONNECT_MS,
  });
  // Without a listener, the error of a connection that breaks would end the process, whether that is idle or in use.
  pool.on("error", () => undefined).on("connect", (client) => client.on("error", () => undefined));
  const transactions = new Transactions(pool);
  const { user = "" } = new pg.Client(config);
  const connect = () => Promise.resolve(new Lease(transactions, user) as unknown as PostgresPoolClient);
  const dialect = new PostgresDialect({ pool: { connect, end: () => pool.end() } });
  return { kind: "postgres", db: new Kysely<AnyTables>({ dialect }) };
}
