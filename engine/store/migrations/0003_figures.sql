ALTER TABLE daily_entries ADD COLUMN is_shared INTEGER NOT NULL DEFAULT 0;

CREATE INDEX members_by_name ON members (guild_id, name COLLATE NOCASE);
