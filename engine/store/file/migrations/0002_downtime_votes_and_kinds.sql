ALTER TABLE tables ADD COLUMN kind TEXT NOT NULL DEFAULT 'group';
ALTER TABLE tables ADD COLUMN venue TEXT NOT NULL DEFAULT 'server';
ALTER TABLE tables ADD COLUMN time_lost REAL NOT NULL DEFAULT 0;  -- downtime its times allow for
ALTER TABLE tables ADD COLUMN top_ups INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tables ADD COLUMN vote_number INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tables ADD COLUMN vote_result TEXT;
ALTER TABLE tables ADD COLUMN vote_turn INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tables ADD COLUMN moderator_id INTEGER;               -- who ended it
ALTER TABLE tables ADD COLUMN moderator_name TEXT;                -- empty once they are forgotten
ALTER TABLE seats ADD COLUMN say_until REAL;
ALTER TABLE people ADD COLUMN instant INTEGER NOT NULL DEFAULT 0;
ALTER TABLE people ADD COLUMN screen_reader INTEGER NOT NULL DEFAULT 0;
ALTER TABLE servers ADD COLUMN has_level INTEGER NOT NULL DEFAULT 0;  -- chosen, if only the usual
ALTER TABLE daily_entries ADD COLUMN is_shared INTEGER NOT NULL DEFAULT 0;

UPDATE servers SET has_level = 1 WHERE defaults NOT LIKE '%"computers":"normal"%';
UPDATE tables SET kind = CASE WHEN day IS NULL THEN 'solo' ELSE 'daily' END WHERE founders = 1;

-- A vote whose last holdout had gone used to wait for another tap. It lapses, to end no game unasked.
UPDATE seats SET votes_to_end = 0
WHERE votes_to_end AND table_id IN (SELECT id FROM tables WHERE stage IN ('lobby', 'playing'))
AND NOT EXISTS (
    SELECT 1 FROM seats AS other WHERE other.table_id = seats.table_id AND NOT other.votes_to_end
    AND other.user_id IS NOT NULL AND other.presence = 'present' AND other.joined_at_move IS NULL
);

-- Schema 1 does not say when the bot stopped. Its last sign of life errs on the players' side.
INSERT INTO facts
SELECT 'playing_time', seen FROM (SELECT max(max(last_click, turn_started)) AS seen FROM tables)
WHERE typeof(seen) = 'real';

-- Erasing is done in small steps. A row stays here until the last, so that it outlives a crash.
CREATE TABLE erasures (
    kind          TEXT NOT NULL,                       -- 'person', 'member', 'standings', 'server'
    subject       INTEGER NOT NULL,                    -- a user's or a server's id
    last_table_id INTEGER NOT NULL,                    -- later tables are left alone
    member_id     INTEGER NOT NULL,                    -- whom a server removes; otherwise 0
    done_user_id  INTEGER NOT NULL DEFAULT -1,         -- a server's members are erased in order
    PRIMARY KEY (kind, subject, member_id)
) WITHOUT ROWID;

CREATE INDEX standings_by_person ON standings (user_id, guild_id);
CREATE INDEX members_by_person ON members (user_id);
CREATE INDEX members_by_name ON members (guild_id, name COLLATE NOCASE);
CREATE INDEX tables_by_moderator ON tables (moderator_id) WHERE moderator_id IS NOT NULL;
CREATE INDEX tables_without_result ON tables (stage)
WHERE stage IN ('ended', 'abandoned', 'gone', 'unreadable');
