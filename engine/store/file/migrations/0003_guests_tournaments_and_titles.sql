ALTER TABLE tables ADD COLUMN dealt_in TEXT NOT NULL DEFAULT '';  -- founders' seats, a digit each
ALTER TABLE tables ADD COLUMN is_rematch INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tables ADD COLUMN fixture TEXT;                       -- JSON: its place in a tournament
ALTER TABLE tables ADD COLUMN awaits_call INTEGER NOT NULL DEFAULT 0;
ALTER TABLE seats ADD COLUMN side INTEGER;
ALTER TABLE seats ADD COLUMN wants_pause INTEGER NOT NULL DEFAULT 0;
ALTER TABLE people ADD COLUMN invitations INTEGER NOT NULL DEFAULT 1;
ALTER TABLE servers ADD COLUMN champions_channel_id INTEGER;

CREATE UNIQUE INDEX tables_by_fixture ON tables (fixture) WHERE fixture IS NOT NULL;

-- Kept while the table is open.
CREATE TABLE guests (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    number   INTEGER NOT NULL,
    user_id  INTEGER NOT NULL,
    name     TEXT NOT NULL,
    username TEXT NOT NULL,
    welcome  TEXT NOT NULL,
    PRIMARY KEY (table_id, number)
) WITHOUT ROWID;
CREATE INDEX guests_by_user ON guests (user_id);

CREATE TABLE tournaments (
    id              INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id        INTEGER NOT NULL,
    channel_id      INTEGER NOT NULL,
    ended_at        REAL,
    needs_attention INTEGER NOT NULL,
    state           TEXT NOT NULL                      -- JSON
);
CREATE INDEX tournaments_by_server ON tournaments (guild_id, ended_at);

-- Everyone whom a tournament's state names, so that they can be erased from it.
CREATE TABLE tournament_people (
    tournament_id INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    user_id       INTEGER NOT NULL,
    PRIMARY KEY (tournament_id, user_id)
) WITHOUT ROWID;
CREATE INDEX tournament_people_by_user ON tournament_people (user_id);

CREATE TABLE titles (
    guild_id    INTEGER NOT NULL,
    won_at      REAL NOT NULL,                         -- a tournament's end, or a month's
    month       TEXT NOT NULL,                         -- '2026-12', or empty for a tournament
    user_id     INTEGER NOT NULL,
    size        INTEGER NOT NULL,                      -- rated games, or a tournament's people
    announce_in INTEGER,                               -- a channel, until it has been told
    PRIMARY KEY (guild_id, won_at, month)
) WITHOUT ROWID;
CREATE INDEX titles_by_person ON titles (user_id, guild_id);
CREATE INDEX titles_to_announce ON titles (announce_in) WHERE announce_in IS NOT NULL;
