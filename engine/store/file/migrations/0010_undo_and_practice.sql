ALTER TABLE tables ADD COLUMN undos INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tables ADD COLUMN is_hurried INTEGER NOT NULL DEFAULT 0;
ALTER TABLE people ADD COLUMN second_tap INTEGER NOT NULL DEFAULT 0;

CREATE TABLE studied_deals (
    user_id   INTEGER NOT NULL,
    table_id  INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    deal      INTEGER NOT NULL,
    is_played INTEGER NOT NULL,             -- by its person, with no move by a computer
    is_usual  INTEGER NOT NULL,             -- four players and the standard rules
    mistakes  TEXT NOT NULL,                -- JSON: each one's theme and cost
    PRIMARY KEY (user_id, table_id, deal)
) WITHOUT ROWID;
CREATE INDEX studied_deals_by_table ON studied_deals (table_id);

-- A position is one of its person's own decisions, or else the end of a game record.
CREATE TABLE puzzles (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id  INTEGER NOT NULL,
    theme    TEXT NOT NULL,
    given    TEXT NOT NULL,                 -- the other two cards of a pass
    table_id INTEGER REFERENCES tables ON DELETE CASCADE,
    deal     INTEGER,
    play     INTEGER,                       -- NULL for the pass
    record   TEXT,
    tries    INTEGER NOT NULL DEFAULT 0,
    due_at   REAL DEFAULT 0                 -- NULL once it has been answered rightly
);
CREATE INDEX puzzles_by_person ON puzzles (user_id, due_at);
CREATE UNIQUE INDEX puzzles_by_decision ON puzzles (table_id, user_id, deal, coalesce(play, -1))
    WHERE table_id IS NOT NULL;

-- So that finding someone's open tables need not read all that they have ever played.
CREATE INDEX open_tables ON tables (id) WHERE stage IN ('lobby', 'playing');
