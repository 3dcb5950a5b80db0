import { createSettings, type Schema, type SettingsTable } from "@ostrakon/server-kit/database";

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
}

export const SCHEMA: Schema = {
  owner: "an election office",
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
  },
};
