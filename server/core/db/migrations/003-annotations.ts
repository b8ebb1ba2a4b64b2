import type { Migration } from "kysely";

export const annotations: Migration = {
  async up(db) {
    await db.schema
      .createTable("annotations")
      .addColumn("account_id", "text", (column) =>
        column.notNull().references("accounts.id"),
      )
      .addColumn("id", "text", (column) => column.notNull())
      .addColumn("version", "integer", (column) => column.notNull())
      .addColumn("annotation", "text")
      .addPrimaryKeyConstraint("annotations_key", ["account_id", "id"])
      .execute();
  },
};
