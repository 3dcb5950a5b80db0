import { sql } from "kysely";
import { createSettings, type Schema, type SettingsTable } from "@ostrakon/server-kit/database";
import type { ListedVoter } from "../voter-list/list.js";

/** The setting that holds the `StoredElection`. Its name is part of the folder's format. */
export const ELECTION_SETTING = "charter";

/** `sending` is written before a mail is handed over. Found later, it means that nobody knows whether it went. */
export type DeliveryState = "sending" | "sent" | "deferred" | "refused";

export interface Tables extends SettingsTable {
  /** `receipt` is null while the box has not answered. */
  messages: { sequence: number; message: string; receipt: string | null };
  voters: {
    /** The id, folded so that ids which clash are equal. */
    key: string;
    position: number;
    /** A `ListedVoter`, in JSON. */
    listed: string;
    /** The public key of the voter's first code, by which the roll's messages know the voter. */
    first_credential: string;
    /** How often the officer has asked for a new code. */
    asked: number;
    /** 1 if the latest code is not to be sent. */
    withhold: number;
  };
  deliveries: { voter: string; serial: number; way: string; state: DeliveryState; detail: string; time: string };

  /** The messages that `places` has taken in, without their voters. */
  abridged_messages: Tables["messages"];
  /** Each is a `Place`. `later_credentials` is an array in JSON. */
  places: {
    number: number;
    first_credential: string;
    later_credentials: string;
    weight: number;
    voter_group: string;
    is_removed: number;
    was_voided: number;
    changed_by: number;
  };
  /** How many who may vote have each weight. */
  headcounts: { voter_group: string; weight: number; voters: number };
  /** Each voter's address, folded as an id is. */
  addresses: { address: string; voter: string };
  /** The members whose latest code the roll lacks. */
  unenrolled: { first_credential: string; voter: string };
  /** How many members have not been given their code. */
  without_code: { has_address: number; voters: number };
}

/** These follow from the other tables, and change in the same transactions. The store fills them if they are empty. */
export const DERIVED_TABLES = [
  "abridged_messages",
  "places",
  "headcounts",
  "addresses",
  "unenrolled",
  "without_code",
] as const;

export interface StoredVoter {
  readonly key: string;
  readonly position: number;
  readonly listed: ListedVoter;
  readonly firstCredential: string;
  /** How often the officer has asked for a new code. */
  readonly requested: number;
  readonly withhold: boolean;
}

/** The latest attempt to get one of a voter's codes to them in one way: by invitation, by a reminder or on paper. */
export type Delivery = Tables["deliveries"];

export const ROLL_STATEMENTS = [
  "create index voters_by_position on voters (position)",
  "create index voters_by_credential on voters (first_credential)",
  "create table abridged_messages (sequence integer primary key, message text not null, receipt text not null)",
  `create table places (
    number integer primary key, first_credential text not null unique, later_credentials text not null,
    weight integer not null, voter_group text not null,
    is_removed integer not null, was_voided integer not null, changed_by integer not null)`,
  "create index removed_places on places (is_removed) where is_removed = 1",
  "create index replaced_places on places (later_credentials) where later_credentials <> '[]'",
  `create table headcounts (
    voter_group text, weight integer, voters integer not null, primary key (voter_group, weight)) without rowid`,
  "create table addresses (address text, voter text, primary key (address, voter)) without rowid",
  "create table unenrolled (first_credential text, voter text, primary key (first_credential, voter)) without rowid",
  "create table without_code (has_address integer primary key, voters integer not null)",
];

export const SCHEMA: Schema = {
  owner: "an election office",
  derived: DERIVED_TABLES,
  migrations: {
    "001-office": {
      async up(db) {
        await createSettings(db);
        await db.schema
          .createTable("messages")
          .ifNotExists()
          .addColumn("sequence", "integer", (column) => column.primaryKey())
          .addColumn("message", "text", (column) => column.notNull())
          .addColumn("receipt", "text")
          .execute();
        await db.schema
          .createTable("voters")
          .ifNotExists()
          .addColumn("key", "text", (column) => column.primaryKey())
          .addColumn("position", "integer", (column) => column.notNull())
          .addColumn("listed", "text", (column) => column.notNull())
          .addColumn("first_credential", "text", (column) => column.notNull())
          .addColumn("asked", "integer", (column) => column.notNull())
          .addColumn("withhold", "integer", (column) => column.notNull())
          .execute();
        await db.schema
          .createTable("deliveries")
          .ifNotExists()
          .addColumn("voter", "text", (column) => column.notNull())
          .addColumn("serial", "integer", (column) => column.notNull())
          .addColumn("way", "text", (column) => column.notNull())
          .addColumn("state", "text", (column) => column.notNull())
          .addColumn("detail", "text", (column) => column.notNull())
          .addColumn("time", "text", (column) => column.notNull())
          .addPrimaryKeyConstraint("deliveries_once", ["voter", "serial", "way"])
          .execute();
      },
    },
    "002-roll": {
      async up(db) {
        for (const statement of ROLL_STATEMENTS) await sql.raw(statement).execute(db);
      },
    },
  },
};
