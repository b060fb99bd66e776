-- What these name is a server, a group DM's channel, or -1 for all the bot's DMs.
ALTER TABLE tables RENAME COLUMN guild_id TO place_id;
ALTER TABLE results RENAME COLUMN guild_id TO place_id;
ALTER TABLE members RENAME COLUMN guild_id TO place_id;
ALTER TABLE standings RENAME COLUMN guild_id TO place_id;
ALTER TABLE daily_deals RENAME COLUMN guild_id TO place_id;
ALTER TABLE daily_entries RENAME COLUMN guild_id TO place_id;
ALTER TABLE servers RENAME COLUMN guild_id TO place_id;
ALTER TABLE tournaments RENAME COLUMN guild_id TO place_id;
ALTER TABLE titles RENAME COLUMN guild_id TO place_id;

-- What has been posted about a row of `tables` or `tournaments` in one channel.
CREATE TABLE posts (
    subject        TEXT NOT NULL,                      -- the table that has its row
    subject_id     INTEGER NOT NULL,
    channel_id     INTEGER NOT NULL,
    message_id     INTEGER,
    old_message_id INTEGER,                            -- `message_id` itself while it is replaced
    is_end_posted  INTEGER NOT NULL,
    is_final       INTEGER NOT NULL,
    tokens         TEXT,                               -- JSON, as are the next two
    nudges         TEXT,
    invitations    TEXT,
    PRIMARY KEY (subject, subject_id, channel_id)
) WITHOUT ROWID;

-- The latest hand and turn that each seat has been sent.
CREATE TABLE receipts (
    table_id   INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    seat       INTEGER NOT NULL,
    hand_deal  INTEGER NOT NULL,
    dm_turn    INTEGER NOT NULL,
    nudge_turn INTEGER NOT NULL,
    PRIMARY KEY (table_id, seat)
) WITHOUT ROWID;

INSERT INTO posts
SELECT 'tables', id, channel_id, board_id,
    CASE WHEN NOT board_is_final OR old_board_id != board_id THEN old_board_id END,
    stage NOT IN ('lobby', 'playing') AND old_board_id IS NOT board_id, board_is_final, tokens,
    nullif((
        SELECT json_group_array(json_array(nudge_id, number, nudge_turn)) FROM seats
        WHERE table_id = id AND nudge_id IS NOT NULL
    ), '[]'), NULL
FROM tables WHERE kind IN ('group', 'solo', 'tournament') AND channel_id;

-- Earlier releases put a result in the message that was there, which must not be posted again.
INSERT INTO posts
SELECT 'tournaments', id, channel_id,
    json_extract(state, '$.message_id'), json_extract(state, '$.old_message_id'),
    json_extract(state, '$.message_is_final'), json_extract(state, '$.message_is_final'),
    NULL, NULL, NULL
FROM tournaments WHERE json_valid(state);

UPDATE tournaments SET needs_attention = EXISTS (
    SELECT 1 FROM json_each(state, '$.matches') WHERE json_extract(value, '$.scores') IS NULL
) WHERE ended_at IS NOT NULL AND json_valid(state);

INSERT INTO receipts
SELECT table_id, number, hand_deal, dm_turn, nudge_turn FROM tables JOIN seats ON table_id = id
WHERE stage = 'playing' AND user_id IS NOT NULL;

-- SQLite can drop a column only from 3.35, so these two are made again without what has moved.
CREATE TABLE new_tables (
    id             INTEGER PRIMARY KEY AUTOINCREMENT,  -- never reused: old buttons name it
    kind           TEXT NOT NULL,
    venue          TEXT NOT NULL,
    place_id       INTEGER NOT NULL,
    channel_id     INTEGER NOT NULL,
    locale         TEXT,                               -- its starter's language
    day            TEXT,                               -- of a daily deal
    fixture        TEXT,                               -- JSON: its place in a tournament
    is_rematch     INTEGER NOT NULL,
    opened_at      REAL NOT NULL,
    setup          TEXT NOT NULL,                      -- JSON
    stage          TEXT NOT NULL,
    founders       INTEGER NOT NULL,
    dealt_in       TEXT NOT NULL,                      -- founders' seats, a digit each
    rematch_id     INTEGER,
    vote_number    INTEGER NOT NULL,
    vote_result    TEXT,
    vote_turn      INTEGER NOT NULL,
    moderator_id   INTEGER,                            -- who ended it
    moderator_name TEXT,                               -- empty once they are forgotten
    awaits_call    INTEGER NOT NULL,
    warned_at      REAL,                               -- that it is about to close
    shut_in_deal   INTEGER NOT NULL,
    last_click     REAL NOT NULL,
    turn_started   REAL NOT NULL,
    time_lost      REAL NOT NULL,                      -- downtime that its times allow for
    top_ups        INTEGER NOT NULL,
    wake_at        REAL,                               -- when its next chore is due, if it has one
    turn           INTEGER NOT NULL,
    awaited        TEXT NOT NULL                       -- the seats to click, a digit each
);
INSERT INTO new_tables
SELECT id, kind, venue, place_id, channel_id, locale, day, fixture, is_rematch, opened_at, setup,
    stage, founders, dealt_in, rematch_id, vote_number, vote_result, vote_turn, moderator_id,
    moderator_name, awaits_call, warned_at, shut_in_deal, last_click, turn_started, time_lost,
    top_ups, CASE WHEN stage IN ('lobby', 'playing') THEN wake_at END, 0, ''
FROM tables;
DELETE FROM sqlite_sequence WHERE name = 'new_tables';
UPDATE sqlite_sequence SET name = 'new_tables' WHERE name = 'tables';
DROP TABLE tables;
ALTER TABLE new_tables RENAME TO tables;

CREATE TABLE new_seats (
    table_id       INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    number         INTEGER NOT NULL,
    user_id        INTEGER,
    name           TEXT,
    username       TEXT,
    presence       TEXT NOT NULL,
    joined_at_move INTEGER,
    misses         INTEGER NOT NULL,
    slow_turn      INTEGER NOT NULL,
    chosen         TEXT NOT NULL,
    votes_to_end   INTEGER NOT NULL,
    say_until      REAL,
    side           INTEGER,
    side_is_kept   INTEGER NOT NULL,
    wants_pause    INTEGER NOT NULL,
    removed_as     TEXT,                               -- the remover's role
    removed_by     INTEGER,
    PRIMARY KEY (table_id, number)
) WITHOUT ROWID;
INSERT INTO new_seats
SELECT table_id, number, user_id, name, username, presence, joined_at_move, misses, slow_turn,
    chosen, votes_to_end, say_until, side, side_is_kept, wants_pause, removed_as, removed_by
FROM seats;
DROP TABLE seats;
ALTER TABLE new_seats RENAME TO seats;

CREATE INDEX tables_by_place ON tables (place_id, stage, channel_id);
CREATE INDEX tables_by_moderator ON tables (moderator_id) WHERE moderator_id IS NOT NULL;
CREATE UNIQUE INDEX tables_by_fixture ON tables (fixture) WHERE fixture IS NOT NULL;
CREATE INDEX tables_without_result ON tables (stage)
WHERE stage IN ('ended', 'abandoned', 'gone', 'unreadable');
CREATE INDEX seats_by_user ON seats (user_id);
CREATE INDEX seats_by_remover ON seats (removed_by) WHERE removed_by IS NOT NULL;
CREATE INDEX posts_unsettled ON posts (subject)
WHERE NOT is_final OR coalesce(old_message_id, tokens, nudges, invitations) IS NOT NULL;

CREATE TRIGGER table_deleted AFTER DELETE ON tables BEGIN
    DELETE FROM posts WHERE subject = 'tables' AND subject_id = old.id;
END;
CREATE TRIGGER tournament_deleted AFTER DELETE ON tournaments BEGIN
    DELETE FROM posts WHERE subject = 'tournaments' AND subject_id = old.id;
END;
