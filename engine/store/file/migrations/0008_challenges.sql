-- A daily deal is a challenge with a `day`.
CREATE TABLE challenges (
    id                INTEGER PRIMARY KEY AUTOINCREMENT,
    venue             TEXT NOT NULL,
    place_id          INTEGER NOT NULL,
    channel_id        INTEGER NOT NULL,
    day               TEXT,
    setup             TEXT NOT NULL,
    deals             INTEGER NOT NULL,
    opened_at         REAL NOT NULL,
    closes_at         REAL NOT NULL,
    opener_id         INTEGER,
    is_duel           INTEGER NOT NULL DEFAULT 0,
    locale            TEXT,
    seed              INTEGER NOT NULL DEFAULT 0,
    has_par           INTEGER NOT NULL,
    opponents         TEXT,
    has_new_opponents INTEGER NOT NULL DEFAULT 0,
    phase             TEXT NOT NULL,
    closed_at         REAL,
    closed_by         INTEGER,
    is_cut_short      INTEGER NOT NULL DEFAULT 0,
    outcome           TEXT,                            -- JSON
    is_reminded       INTEGER NOT NULL DEFAULT 0,
    again_id          INTEGER
);
CREATE UNIQUE INDEX challenges_by_day ON challenges (place_id, day);
CREATE INDEX challenges_under_way ON challenges (place_id) WHERE phase IN ('open', 'closed');
CREATE INDEX challenges_by_opener ON challenges (opener_id) WHERE opener_id IS NOT NULL;
CREATE INDEX challenges_by_closer ON challenges (closed_by) WHERE closed_by IS NOT NULL;

CREATE TABLE challenge_deals (
    challenge_id INTEGER NOT NULL REFERENCES challenges ON DELETE CASCADE,
    deal         INTEGER NOT NULL,
    hands        TEXT NOT NULL,
    stock        TEXT NOT NULL,
    par_level    TEXT,
    par_score    INTEGER,
    par_record   TEXT,
    PRIMARY KEY (challenge_id, deal)
);

-- Someone who was erased has an id below 0, and no name.
CREATE TABLE challenge_entrants (
    challenge_id INTEGER NOT NULL REFERENCES challenges ON DELETE CASCADE,
    user_id      INTEGER NOT NULL,
    name         TEXT NOT NULL,
    username     TEXT NOT NULL,
    finished     INTEGER NOT NULL DEFAULT 0,
    place        INTEGER,                              -- these three are set once it is over
    share        REAL,
    won          INTEGER NOT NULL DEFAULT 0,
    is_shared    INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (challenge_id, user_id)
) WITHOUT ROWID;
CREATE INDEX challenge_entrants_by_person ON challenge_entrants (user_id);

-- A row for each deal that someone has begun.
CREATE TABLE challenge_scores (
    challenge_id INTEGER NOT NULL REFERENCES challenges ON DELETE CASCADE,
    deal         INTEGER NOT NULL,
    user_id      INTEGER NOT NULL,
    table_id     INTEGER,
    score        INTEGER,
    PRIMARY KEY (challenge_id, deal, user_id)
) WITHOUT ROWID;
CREATE INDEX challenge_scores_by_person ON challenge_scores (user_id, challenge_id);

CREATE TRIGGER challenge_deleted AFTER DELETE ON challenges BEGIN
    DELETE FROM posts WHERE subject = 'challenges' AND subject_id = old.id;
END;

ALTER TABLE news ADD COLUMN challenge_id INTEGER REFERENCES challenges ON DELETE CASCADE;
ALTER TABLE daily_marks RENAME TO challenge_marks;

-- Only a place's latest day can still be open. The bot closes it if its time has passed.
WITH days AS (
    SELECT place_id, day FROM daily_deals UNION SELECT place_id, day FROM daily_entries
)
INSERT INTO challenges (
    venue, place_id, channel_id, day, setup, deals, opened_at, closes_at, has_par, phase
)
SELECT CASE place_id WHEN -1 THEN 'bot_dm' ELSE 'server' END, place_id, 0, day,
    '{"players": 4, "rules": {"deals": 1}}', 1,
    strftime('%s', day), strftime('%s', day, '+1 day'), 0,
    CASE day WHEN max(day) OVER (PARTITION BY place_id) THEN 'open' ELSE 'over' END
FROM days;

INSERT INTO challenge_deals (challenge_id, deal, hands, stock)
SELECT id, 1, hands, '' FROM daily_deals JOIN challenges USING (place_id, day);

INSERT INTO challenge_entrants (challenge_id, user_id, name, username, finished, is_shared)
SELECT id, entry.user_id, coalesce(members.name, seats.name, ''), coalesce(seats.username, ''),
    score IS NOT NULL, is_shared
FROM daily_entries AS entry JOIN challenges USING (place_id, day)
LEFT JOIN members ON members.place_id = entry.place_id AND members.user_id = entry.user_id
LEFT JOIN seats ON seats.table_id = entry.table_id AND seats.user_id = entry.user_id;

INSERT INTO challenge_scores
SELECT id, 1, user_id, CASE WHEN user_id > 0 THEN table_id END, score
FROM daily_entries JOIN challenges USING (place_id, day);

-- It now holds a `ChallengeDeal` as JSON.
UPDATE tables SET day = (
    SELECT json_array(id, opened_at, 1, 1, 0) FROM challenges
    WHERE challenges.place_id = tables.place_id AND challenges.day = tables.day
) WHERE day IS NOT NULL;
ALTER TABLE tables RENAME COLUMN day TO challenge_deal;

DROP TABLE daily_entries;
DROP TABLE daily_deals;
