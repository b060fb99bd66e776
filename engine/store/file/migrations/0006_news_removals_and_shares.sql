-- What someone has yet to be told. It is written with the change, and deleted once delivered.
CREATE TABLE news (
    id            INTEGER PRIMARY KEY AUTOINCREMENT,
    table_id      INTEGER REFERENCES tables ON DELETE CASCADE,
    tournament_id INTEGER REFERENCES tournaments ON DELETE CASCADE,
    user_id       INTEGER NOT NULL,
    topic         TEXT NOT NULL,
    removed_as    TEXT,
    removed_by    INTEGER
);

ALTER TABLE tables ADD COLUMN warned_at REAL;                         -- that it is about to close
ALTER TABLE tables ADD COLUMN shut_in_deal INTEGER NOT NULL DEFAULT 0;
ALTER TABLE seats ADD COLUMN side_is_kept INTEGER NOT NULL DEFAULT 0;
ALTER TABLE seats ADD COLUMN removed_as TEXT;                         -- the remover's role
ALTER TABLE seats ADD COLUMN removed_by INTEGER;
ALTER TABLE guests ADD COLUMN side INTEGER;
ALTER TABLE guests ADD COLUMN removed_as TEXT;
ALTER TABLE guests ADD COLUMN removed_by INTEGER;
ALTER TABLE erasures ADD COLUMN removed_by INTEGER;
ALTER TABLE results ADD COLUMN share REAL;                            -- of its opponents, beaten

CREATE INDEX seats_by_remover ON seats (removed_by) WHERE removed_by IS NOT NULL;

UPDATE seats SET removed_as = 'moderator' WHERE (table_id, user_id) IN (
    SELECT table_id, user_id FROM guests WHERE welcome = 'barred'
);

-- Whoever was erased from a game under way may have seen a hand of this very deal.
UPDATE tables SET shut_in_deal = (SELECT max(number) FROM deals WHERE table_id = id)
WHERE stage = 'playing' AND EXISTS (SELECT 1 FROM deals WHERE table_id = id) AND EXISTS (
    SELECT 1 FROM seats WHERE table_id = id AND user_id IS NULL AND presence = 'left'
);

-- Only the months whose champions are undecided need it.
UPDATE results SET share = coalesce((
    SELECT avg((results.place < other.place) + (results.place = other.place) / 2.0)
    FROM results AS other
    WHERE other.table_id = results.table_id AND other.rating_after IS NOT NULL
    AND other.seat != results.seat AND NOT (
        2 * abs(other.seat - results.seat) = results.players
        AND EXISTS (SELECT 1 FROM tables WHERE id = other.table_id AND setup LIKE '%"partners":true%')
    )
), won)
WHERE rating_after IS NOT NULL AND finished_at >= coalesce((
    SELECT CAST(strftime('%s', value || '-01', '+1 month') AS REAL) FROM facts
    WHERE name = 'months_decided_through'
), 0);
