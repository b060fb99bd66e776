-- One row, which every commit adds 1 to: it shows whether a -wal file continues this very file.
-- It starts at random, so that another database's count is far off.
CREATE TABLE commits (count INTEGER NOT NULL);
INSERT INTO commits VALUES (abs(random() / 4));

-- They installed the app or asked for DMs, so may get them where the bot is not a member.
ALTER TABLE people ADD COLUMN expects_dms INTEGER NOT NULL DEFAULT 0;

-- Closed tables that still have a message to take down or put right were never looked at again.
UPDATE tables SET wake_at = last_click
WHERE wake_at IS NULL AND venue = 'server' AND stage != 'gone' AND channel_id AND (
    old_board_id != board_id
    OR stage = 'unreadable' AND NOT board_is_final AND kind IN ('group', 'solo', 'tournament')
    OR id IN (SELECT table_id FROM seats WHERE nudge_id IS NOT NULL)
);
