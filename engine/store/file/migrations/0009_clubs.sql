CREATE TABLE menus (
    message_id INTEGER PRIMARY KEY,
    place_id   INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    channel_id INTEGER NOT NULL,
    used_at    REAL NOT NULL,
    shown      TEXT NOT NULL                -- a digest of the message
);
CREATE INDEX menus_by_place ON menus (place_id);

CREATE TABLE call_lists (
    place_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    user_id  INTEGER NOT NULL,
    PRIMARY KEY (place_id, user_id)
) WITHOUT ROWID;
CREATE INDEX call_lists_by_person ON call_lists (user_id);

-- One row for each use of something that is limited.
CREATE TABLE allowances (
    key     BLOB NOT NULL,                  -- a hash
    ends_at REAL NOT NULL
);
CREATE INDEX allowances_by_key ON allowances (key, ends_at);

CREATE TABLE bars (
    place_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    user_id  INTEGER NOT NULL,
    ends_at  REAL NOT NULL,
    PRIMARY KEY (place_id, user_id)
) WITHOUT ROWID;

CREATE TABLE schedules (
    id           INTEGER PRIMARY KEY AUTOINCREMENT,
    place_id     INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    event        TEXT NOT NULL,
    channel_id   INTEGER NOT NULL,
    weekday      INTEGER NOT NULL,          -- 0 is Monday
    minute       INTEGER NOT NULL,          -- of the day
    zone         TEXT NOT NULL,
    moderator_id INTEGER,                   -- who set it, and hears of trouble
    next_at      REAL NOT NULL,
    last_at      REAL,
    last_id      INTEGER,                   -- the tournament or challenge that it opened then
    unused       INTEGER NOT NULL,
    is_paused    INTEGER NOT NULL,
    trouble      TEXT,
    UNIQUE (place_id, event)
);

CREATE TABLE champion_roles (
    place_id     INTEGER PRIMARY KEY REFERENCES servers ON DELETE CASCADE,
    role_id      INTEGER,
    moderator_id INTEGER,                   -- who chose it, and hears of trouble
    given_id     INTEGER,                   -- the role that the bot last gave
    user_id      INTEGER,                   -- and to whom
    won_at       REAL NOT NULL DEFAULT 0,   -- for the title of this time
    is_reported  INTEGER NOT NULL DEFAULT 0
);

CREATE TABLE owed_messages (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    place_id   INTEGER NOT NULL,
    user_id    INTEGER,                     -- by DM, or else
    channel_id INTEGER,
    message    TEXT NOT NULL,               -- JSON
    expires_at REAL NOT NULL,
    tried_at   REAL
);

ALTER TABLE servers ADD COLUMN log_channel_id INTEGER;
ALTER TABLE challenge_entrants ADD COLUMN is_removed INTEGER NOT NULL DEFAULT 0;
ALTER TABLE challenge_entrants ADD COLUMN removed_by INTEGER;
CREATE INDEX challenge_entrants_by_remover ON challenge_entrants (removed_by)
    WHERE removed_by IS NOT NULL;
