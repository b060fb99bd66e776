-- Times are seconds since the epoch. Cards are codes separated by spaces.

CREATE TABLE tables (
    id             INTEGER PRIMARY KEY AUTOINCREMENT,  -- never reused: old buttons name it
    guild_id       INTEGER NOT NULL,
    channel_id     INTEGER NOT NULL,
    day            TEXT,                               -- set for a daily deal
    opened_at      REAL NOT NULL,
    setup          TEXT NOT NULL,                      -- JSON
    stage          TEXT NOT NULL,                      -- a Stage, or 'unreadable'
    founders       INTEGER NOT NULL,
    rematch_id     INTEGER,
    board_id       INTEGER,
    old_board_id   INTEGER,
    board_is_final INTEGER NOT NULL,
    last_click     REAL NOT NULL,
    turn_started   REAL NOT NULL,
    wake_at        REAL                                -- when its next chore is due, if it has one
);
CREATE INDEX tables_by_place ON tables (guild_id, stage, channel_id);

CREATE TABLE seats (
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
    hand_deal      INTEGER NOT NULL,
    dm_turn        INTEGER NOT NULL,
    nudge_turn     INTEGER NOT NULL,
    nudge_id       INTEGER,
    PRIMARY KEY (table_id, number)
) WITHOUT ROWID;
CREATE INDEX seats_by_user ON seats (user_id);

CREATE TABLE deals (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    number   INTEGER NOT NULL,
    hands    TEXT NOT NULL,                            -- by seat, separated by commas
    stock    TEXT NOT NULL,
    PRIMARY KEY (table_id, number)
) WITHOUT ROWID;

CREATE TABLE moves (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    number   INTEGER NOT NULL,
    seat     INTEGER NOT NULL,
    cards    TEXT NOT NULL,
    maker    TEXT NOT NULL,
    PRIMARY KEY (table_id, number)
) WITHOUT ROWID;

CREATE TABLE reviews (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    user_id  INTEGER NOT NULL,
    mistakes TEXT NOT NULL,                            -- JSON
    PRIMARY KEY (table_id, user_id)
) WITHOUT ROWID;

-- One row for each person in each finished game.
CREATE TABLE results (
    table_id       INTEGER NOT NULL,
    user_id        INTEGER NOT NULL,
    guild_id       INTEGER NOT NULL,
    finished_at    REAL NOT NULL,
    seat           INTEGER NOT NULL,
    players        INTEGER NOT NULL,
    with_people    INTEGER NOT NULL,
    place          INTEGER NOT NULL,
    total          INTEGER NOT NULL,
    won            INTEGER NOT NULL,
    rating_before  REAL,                               -- NULL when unrated
    rating_after   REAL,
    is_provisional INTEGER,
    PRIMARY KEY (table_id, user_id)
) WITHOUT ROWID;
CREATE INDEX results_by_person ON results (user_id, guild_id, finished_at);

CREATE TABLE members (
    guild_id    INTEGER NOT NULL,
    user_id     INTEGER NOT NULL,
    name        TEXT NOT NULL,
    mu          REAL,                                  -- NULL until the first rated game
    sigma       REAL,
    rated_games INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (guild_id, user_id)
) WITHOUT ROWID;

-- Running sums, so that a leaderboard reads a row for each person, not for each game.
CREATE TABLE standings (
    guild_id        INTEGER NOT NULL,
    period          TEXT NOT NULL,                     -- 'all', '2026-12' or '2026-W52'
    with_people     INTEGER NOT NULL,
    user_id         INTEGER NOT NULL,
    games           INTEGER NOT NULL,
    wins            INTEGER NOT NULL,
    moons           INTEGER NOT NULL,
    queens          INTEGER NOT NULL,
    standard_deals  INTEGER NOT NULL,
    standard_points INTEGER NOT NULL,
    rated_games     INTEGER NOT NULL,
    rating_gain     REAL NOT NULL,
    PRIMARY KEY (guild_id, period, with_people, user_id)
) WITHOUT ROWID;

CREATE TABLE daily_deals (
    guild_id INTEGER NOT NULL,
    day      TEXT NOT NULL,
    hands    TEXT NOT NULL,
    PRIMARY KEY (guild_id, day)
) WITHOUT ROWID;

CREATE TABLE daily_entries (
    guild_id INTEGER NOT NULL,
    day      TEXT NOT NULL,
    user_id  INTEGER NOT NULL,
    table_id INTEGER NOT NULL,
    score    INTEGER,                                  -- NULL until finished
    PRIMARY KEY (guild_id, day, user_id)
) WITHOUT ROWID;
CREATE INDEX daily_entries_by_person ON daily_entries (user_id, guild_id, day);

-- Outlives `/hearts forget` until its day is over, so that nobody has a second try.
CREATE TABLE daily_marks (
    day  TEXT NOT NULL,
    mark BLOB NOT NULL,                                -- a hash of the person and the cards
    PRIMARY KEY (day, mark)
) WITHOUT ROWID;

CREATE TABLE people (
    user_id       INTEGER PRIMARY KEY,
    dms           INTEGER NOT NULL DEFAULT 1,
    nudges        INTEGER NOT NULL DEFAULT 1,
    autoplay      INTEGER NOT NULL DEFAULT 0,
    dm_channel_id INTEGER,
    dms_closed_at REAL
);

CREATE TABLE servers (
    guild_id   INTEGER PRIMARY KEY,
    defaults   TEXT,                                   -- a setup, as JSON
    removed_at REAL
);

-- The process's own notes, such as which commands were last synced.
CREATE TABLE facts (
    name  TEXT PRIMARY KEY,
    value TEXT NOT NULL
) WITHOUT ROWID;
