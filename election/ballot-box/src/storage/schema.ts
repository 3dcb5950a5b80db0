import { createSettings, type Schema, type SettingsTable } from "@ostrakon/server-kit/database";

export interface Tables extends SettingsTable {
  entries: { election: string; position: number; message_id: string; receipt: string; line: string };
  finalisation_codes: { election: string; credential: string; sealed: string };
  team_elections: { team: string; election: string };
}

const migrations: Schema["migrations"] = {
  "001-board": {
    async up(db) {
      const { schema } = db;
      await createSettings(db);
      await schema
        .createTable("entries")
        .ifNotExists()
        .addColumn("election", "text", (column) => column.notNull())
        .addColumn("position", "integer", (column) => column.notNull())
        .addColumn("message_id", "text", (column) => column.notNull())
        .addColumn("receipt", "text", (column) => column.notNull())
        .addColumn("line", "text", (column) => column.notNull())
        .addPrimaryKeyConstraint("entries_chain", ["election", "position"])
        .addUniqueConstraint("entries_once", ["election", "message_id"])
        .execute();
    },
  },
  "002-finalisation-codes": {
    up: ({ schema }) =>
      schema
        .createTable("finalisation_codes")
        .ifNotExists()
        .addColumn("election", "text", (column) => column.notNull())
        .addColumn("credential", "text", (column) => column.notNull())
        .addColumn("sealed", "text", (column) => column.notNull())
        .addPrimaryKeyConstraint("finalisation_codes_once", ["election", "credential"])
        .execute(),
  },
  "003-team-elections": {
    up: ({ schema }) =>
      schema
        .createTable("team_elections")
        .ifNotExists()
        .addColumn("team", "text", (column) => column.notNull())
        .addColumn("election", "text", (column) => column.notNull())
        .addPrimaryKeyConstraint("team_elections_once", ["team", "election"])
        .execute(),
  },
};

export const SCHEMA: Schema = { owner: "a ballot box", migrations };
