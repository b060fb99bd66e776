BEGIN TRANSACTION;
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
CREATE TABLE daily_marks (
    day  TEXT NOT NULL,
    mark BLOB NOT NULL,                                -- a hash of the person and the cards
    PRIMARY KEY (day, mark)
) WITHOUT ROWID;
CREATE TABLE deals (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    number   INTEGER NOT NULL,
    hands    TEXT NOT NULL,                            -- by seat, separated by commas
    stock    TEXT NOT NULL,
    PRIMARY KEY (table_id, number)
) WITHOUT ROWID;
INSERT INTO "deals" VALUES(1,1,'5C 6D 4S 8S QS KS 2H 7H,4C AC 9D TD 6S 7S 3H JH,9C TC JC QC 4D 8D AD AS,3C 5D QD 3S TS 5H 6H QH,6C 8C JD 9S JS 4H TH AH,7C KC 7D KD 5S 8H 9H KH','');
INSERT INTO "deals" VALUES(1,2,'6C 4D 8S KS 4H 5H 7H 9H,3C 5D JD 3S 5S 2H 8H JH,4C TC QC AC QD 4S QS 3H,9C KC 6D 8D AD 6S KH AH,5C JC TD 7S TS JS AS 6H,7C 8C 7D 9D KD 9S TH QH','');
INSERT INTO "deals" VALUES(1,3,'8C 9C JC JD 6H JH QH AH,4C KC 7S 9S TS 4H 5H 7H,5D 7D 9D QD 3S 6S JS 8H,6C 7C TC AC 4S AS TH KH,5C 4D 6D 8D TD 5S 8S KS,3C QC KD AD QS 2H 3H 9H','');
INSERT INTO "deals" VALUES(1,4,'6C 7C 8D 9D TD QS 4H 5H,JC 4D 5D QD 9S KS 3H AH,3C QC KC 7D KD 3S 7S 8S,5C 8C 6S 2H 8H TH QH KH,9C AC AD 4S 5S JS 9H JH,4C TC 6D JD TS AS 6H 7H','');
INSERT INTO "deals" VALUES(2,1,'5C KC 2D 3D 4D 5D 9D QD 3S 9S 4H 6H JH,2C 7C 9C QC TD AD JS KS 2H 7H 8H TH X2','TC 6D 8C 3C 5H 8D 4S KD 8S AS 6C 2S 4C 7S KH 7D AC QS TS 5S X1 JC JD QH 3H AH 6S 9H');
CREATE TABLE facts (
    name  TEXT PRIMARY KEY,
    value TEXT NOT NULL
) WITHOUT ROWID;
CREATE TABLE members (
    guild_id    INTEGER NOT NULL,
    user_id     INTEGER NOT NULL,
    name        TEXT NOT NULL,
    mu          REAL,                                  -- NULL until the first rated game
    sigma       REAL,
    rated_games INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (guild_id, user_id)
) WITHOUT ROWID;
INSERT INTO "members" VALUES(1,1,'Person 1',2.23646105068595026912e+01,8.06590141354368,1);
INSERT INTO "members" VALUES(1,2,'Person 2',2.76353894931404973087e+01,8.06590141354368,1);
CREATE TABLE moves (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    number   INTEGER NOT NULL,
    seat     INTEGER NOT NULL,
    cards    TEXT NOT NULL,
    maker    TEXT NOT NULL,
    PRIMARY KEY (table_id, number)
) WITHOUT ROWID;
INSERT INTO "moves" VALUES(1,0,0,'KS 2H 7H','person');
INSERT INTO "moves" VALUES(1,1,1,'7S 3H JH','person');
INSERT INTO "moves" VALUES(1,2,2,'8D AD AS','computer');
INSERT INTO "moves" VALUES(1,3,3,'5H 6H QH','computer');
INSERT INTO "moves" VALUES(1,4,4,'4H TH AH','computer');
INSERT INTO "moves" VALUES(1,5,5,'8H 9H KH','computer');
INSERT INTO "moves" VALUES(1,6,3,'3C','computer');
INSERT INTO "moves" VALUES(1,7,4,'6C','computer');
INSERT INTO "moves" VALUES(1,8,5,'7C','computer');
INSERT INTO "moves" VALUES(1,9,0,'5C','person');
INSERT INTO "moves" VALUES(1,10,1,'4C','person');
INSERT INTO "moves" VALUES(1,11,2,'9C','computer');
INSERT INTO "moves" VALUES(1,12,2,'TC','computer');
INSERT INTO "moves" VALUES(1,13,3,'5D','computer');
INSERT INTO "moves" VALUES(1,14,4,'8C','computer');
INSERT INTO "moves" VALUES(1,15,5,'KC','computer');
INSERT INTO "moves" VALUES(1,16,0,'6D','person');
INSERT INTO "moves" VALUES(1,17,1,'AC','person');
INSERT INTO "moves" VALUES(1,18,1,'9D','person');
INSERT INTO "moves" VALUES(1,19,2,'4D','computer');
INSERT INTO "moves" VALUES(1,20,3,'8D','computer');
INSERT INTO "moves" VALUES(1,21,4,'JD','computer');
INSERT INTO "moves" VALUES(1,22,5,'7D','computer');
INSERT INTO "moves" VALUES(1,23,0,'4S','person');
INSERT INTO "moves" VALUES(1,24,4,'9S','computer');
INSERT INTO "moves" VALUES(1,25,5,'5S','computer');
INSERT INTO "moves" VALUES(1,26,0,'8S','person');
INSERT INTO "moves" VALUES(1,27,1,'6S','person');
INSERT INTO "moves" VALUES(1,28,2,'7S','computer');
INSERT INTO "moves" VALUES(1,29,3,'3S','computer');
INSERT INTO "moves" VALUES(1,30,4,'JS','computer');
INSERT INTO "moves" VALUES(1,31,5,'KD','computer');
INSERT INTO "moves" VALUES(1,32,0,'QS','person');
INSERT INTO "moves" VALUES(1,33,1,'KS','person');
INSERT INTO "moves" VALUES(1,34,2,'JC','computer');
INSERT INTO "moves" VALUES(1,35,3,'TS','computer');
INSERT INTO "moves" VALUES(1,36,1,'TD','person');
INSERT INTO "moves" VALUES(1,37,2,'QC','computer');
INSERT INTO "moves" VALUES(1,38,3,'QD','computer');
INSERT INTO "moves" VALUES(1,39,4,'5H','computer');
INSERT INTO "moves" VALUES(1,40,5,'4H','computer');
INSERT INTO "moves" VALUES(1,41,0,'8H','person');
INSERT INTO "moves" VALUES(1,42,3,'AD','computer');
INSERT INTO "moves" VALUES(1,43,4,'6H','computer');
INSERT INTO "moves" VALUES(1,44,5,'TH','computer');
INSERT INTO "moves" VALUES(1,45,0,'9H','person');
INSERT INTO "moves" VALUES(1,46,1,'2H','person');
INSERT INTO "moves" VALUES(1,47,2,'3H','computer');
INSERT INTO "moves" VALUES(1,48,3,'AS','computer');
INSERT INTO "moves" VALUES(1,49,4,'QH','computer');
INSERT INTO "moves" VALUES(1,50,5,'AH','computer');
INSERT INTO "moves" VALUES(1,51,0,'KH','person');
INSERT INTO "moves" VALUES(1,52,1,'7H','person');
INSERT INTO "moves" VALUES(1,53,2,'JH','computer');
INSERT INTO "moves" VALUES(1,54,0,'5H 7H 9H','person');
INSERT INTO "moves" VALUES(1,55,1,'2H 8H JH','person');
INSERT INTO "moves" VALUES(1,56,2,'4S QS 3H','computer');
INSERT INTO "moves" VALUES(1,57,3,'6S KH AH','computer');
INSERT INTO "moves" VALUES(1,58,4,'JS AS 6H','computer');
INSERT INTO "moves" VALUES(1,59,5,'9S TH QH','computer');
INSERT INTO "moves" VALUES(1,60,1,'3C','person');
INSERT INTO "moves" VALUES(1,61,2,'4C','computer');
INSERT INTO "moves" VALUES(1,62,3,'9C','computer');
INSERT INTO "moves" VALUES(1,63,4,'5C','computer');
INSERT INTO "moves" VALUES(1,64,5,'7C','computer');
INSERT INTO "moves" VALUES(1,65,0,'6C','person');
INSERT INTO "moves" VALUES(1,66,3,'KC','computer');
INSERT INTO "moves" VALUES(1,67,4,'JC','computer');
INSERT INTO "moves" VALUES(1,68,5,'8C','computer');
INSERT INTO "moves" VALUES(1,69,0,'4D','person');
INSERT INTO "moves" VALUES(1,70,1,'5D','person');
INSERT INTO "moves" VALUES(1,71,2,'TC','computer');
INSERT INTO "moves" VALUES(1,72,3,'6D','computer');
INSERT INTO "moves" VALUES(1,73,4,'TD','computer');
INSERT INTO "moves" VALUES(1,74,5,'7D','computer');
INSERT INTO "moves" VALUES(1,75,0,'8S','person');
INSERT INTO "moves" VALUES(1,76,1,'JD','person');
INSERT INTO "moves" VALUES(1,77,2,'QD','computer');
INSERT INTO "moves" VALUES(1,78,2,'QC','computer');
INSERT INTO "moves" VALUES(1,79,3,'8D','computer');
INSERT INTO "moves" VALUES(1,80,4,'7S','computer');
INSERT INTO "moves" VALUES(1,81,5,'9D','computer');
INSERT INTO "moves" VALUES(1,82,0,'KS','person');
INSERT INTO "moves" VALUES(1,83,1,'3S','person');
INSERT INTO "moves" VALUES(1,84,2,'AC','computer');
INSERT INTO "moves" VALUES(1,85,3,'AD','computer');
INSERT INTO "moves" VALUES(1,86,4,'9S','computer');
INSERT INTO "moves" VALUES(1,87,5,'KD','computer');
INSERT INTO "moves" VALUES(1,88,0,'2H','person');
INSERT INTO "moves" VALUES(1,89,1,'4S','person');
INSERT INTO "moves" VALUES(1,90,2,'6S','computer');
INSERT INTO "moves" VALUES(1,91,3,'JS','computer');
INSERT INTO "moves" VALUES(1,92,4,'TS','computer');
INSERT INTO "moves" VALUES(1,93,5,'5H','computer');
INSERT INTO "moves" VALUES(1,94,0,'4H','person');
INSERT INTO "moves" VALUES(1,95,1,'5S','person');
INSERT INTO "moves" VALUES(1,96,3,'AS','computer');
INSERT INTO "moves" VALUES(1,97,4,'TH','computer');
INSERT INTO "moves" VALUES(1,98,5,'7H','computer');
INSERT INTO "moves" VALUES(1,99,0,'8H','person');
INSERT INTO "moves" VALUES(1,100,1,'QS','person');
INSERT INTO "moves" VALUES(1,101,2,'KH','computer');
INSERT INTO "moves" VALUES(1,102,3,'6H','computer');
INSERT INTO "moves" VALUES(1,103,4,'QH','computer');
INSERT INTO "moves" VALUES(1,104,5,'9H','computer');
INSERT INTO "moves" VALUES(1,105,0,'JH','person');
INSERT INTO "moves" VALUES(1,106,1,'3H','person');
INSERT INTO "moves" VALUES(1,107,2,'AH','computer');
INSERT INTO "moves" VALUES(1,108,0,'JH QH AH','person');
INSERT INTO "moves" VALUES(1,109,1,'4H 5H 7H','person');
INSERT INTO "moves" VALUES(1,110,2,'6S JS 8H','computer');
INSERT INTO "moves" VALUES(1,111,3,'AS TH KH','computer');
INSERT INTO "moves" VALUES(1,112,4,'5S 8S KS','computer');
INSERT INTO "moves" VALUES(1,113,5,'2H 3H 9H','computer');
INSERT INTO "moves" VALUES(1,114,5,'3C','computer');
INSERT INTO "moves" VALUES(1,115,0,'8C','person');
INSERT INTO "moves" VALUES(1,116,1,'4C','person');
INSERT INTO "moves" VALUES(1,117,2,'5D','computer');
INSERT INTO "moves" VALUES(1,118,3,'6C','computer');
INSERT INTO "moves" VALUES(1,119,4,'5C','computer');
INSERT INTO "moves" VALUES(1,120,0,'9C','person');
INSERT INTO "moves" VALUES(1,121,1,'KC','person');
INSERT INTO "moves" VALUES(1,122,2,'7D','computer');
INSERT INTO "moves" VALUES(1,123,3,'7C','computer');
INSERT INTO "moves" VALUES(1,124,4,'4D','computer');
INSERT INTO "moves" VALUES(1,125,5,'QC','computer');
INSERT INTO "moves" VALUES(1,126,1,'5S','person');
INSERT INTO "moves" VALUES(1,127,2,'3S','computer');
INSERT INTO "moves" VALUES(1,128,3,'4S','computer');
INSERT INTO "moves" VALUES(1,129,4,'6D','computer');
INSERT INTO "moves" VALUES(1,130,5,'6S','computer');
INSERT INTO "moves" VALUES(1,131,0,'AS','person');
INSERT INTO "moves" VALUES(1,132,0,'JC','person');
INSERT INTO "moves" VALUES(1,133,1,'7S','person');
INSERT INTO "moves" VALUES(1,134,2,'9D','computer');
INSERT INTO "moves" VALUES(1,135,3,'TC','computer');
INSERT INTO "moves" VALUES(1,136,4,'8D','computer');
INSERT INTO "moves" VALUES(1,137,5,'KD','computer');
INSERT INTO "moves" VALUES(1,138,0,'JD','person');
INSERT INTO "moves" VALUES(1,139,1,'8S','person');
INSERT INTO "moves" VALUES(1,140,2,'QD','computer');
INSERT INTO "moves" VALUES(1,141,3,'AC','computer');
INSERT INTO "moves" VALUES(1,142,4,'TD','computer');
INSERT INTO "moves" VALUES(1,143,5,'AD','computer');
INSERT INTO "moves" VALUES(1,144,5,'JS','computer');
INSERT INTO "moves" VALUES(1,145,0,'6H','person');
INSERT INTO "moves" VALUES(1,146,1,'9S','person');
INSERT INTO "moves" VALUES(1,147,2,'2H','computer');
INSERT INTO "moves" VALUES(1,148,3,'JH','computer');
INSERT INTO "moves" VALUES(1,149,4,'4H','computer');
INSERT INTO "moves" VALUES(1,150,5,'QS','computer');
INSERT INTO "moves" VALUES(1,151,0,'TH','person');
INSERT INTO "moves" VALUES(1,152,1,'TS','person');
INSERT INTO "moves" VALUES(1,153,2,'3H','computer');
INSERT INTO "moves" VALUES(1,154,3,'QH','computer');
INSERT INTO "moves" VALUES(1,155,4,'5H','computer');
INSERT INTO "moves" VALUES(1,156,5,'8H','computer');
INSERT INTO "moves" VALUES(1,157,0,'KH','person');
INSERT INTO "moves" VALUES(1,158,1,'KS','person');
INSERT INTO "moves" VALUES(1,159,2,'9H','computer');
INSERT INTO "moves" VALUES(1,160,3,'AH','computer');
INSERT INTO "moves" VALUES(1,161,4,'7H','computer');
INSERT INTO "moves" VALUES(1,162,2,'3C','computer');
INSERT INTO "moves" VALUES(1,163,3,'5C','computer');
INSERT INTO "moves" VALUES(1,164,4,'9C','computer');
INSERT INTO "moves" VALUES(1,165,5,'4C','computer');
INSERT INTO "moves" VALUES(1,166,0,'6C','person');
INSERT INTO "moves" VALUES(1,167,1,'JC','person');
INSERT INTO "moves" VALUES(1,168,1,'4D','person');
INSERT INTO "moves" VALUES(1,169,2,'7D','computer');
INSERT INTO "moves" VALUES(1,170,3,'8C','computer');
INSERT INTO "moves" VALUES(1,171,4,'AD','computer');
INSERT INTO "moves" VALUES(1,172,5,'6D','computer');
INSERT INTO "moves" VALUES(1,173,0,'8D','person');
INSERT INTO "moves" VALUES(1,174,4,'AC','computer');
INSERT INTO "moves" VALUES(1,175,5,'TC','computer');
INSERT INTO "moves" VALUES(1,176,0,'7C','person');
INSERT INTO "moves" VALUES(1,177,1,'5D','person');
INSERT INTO "moves" VALUES(1,178,2,'QC','computer');
INSERT INTO "moves" VALUES(1,179,3,'6S','computer');
INSERT INTO "moves" VALUES(1,180,4,'4S','computer');
INSERT INTO "moves" VALUES(1,181,5,'TS','computer');
INSERT INTO "moves" VALUES(1,182,0,'QS','person');
INSERT INTO "moves" VALUES(1,183,1,'9S','person');
INSERT INTO "moves" VALUES(1,184,2,'3S','computer');
INSERT INTO "moves" VALUES(1,185,3,'2H','computer');
INSERT INTO "moves" VALUES(1,186,0,'9D','person');
INSERT INTO "moves" VALUES(1,187,1,'QD','person');
INSERT INTO "moves" VALUES(1,188,2,'KD','computer');
INSERT INTO "moves" VALUES(1,189,3,'8H','computer');
INSERT INTO "moves" VALUES(1,190,4,'5S','computer');
INSERT INTO "moves" VALUES(1,191,5,'JD','computer');
INSERT INTO "moves" VALUES(1,192,2,'KC','computer');
INSERT INTO "moves" VALUES(1,193,3,'TH','computer');
INSERT INTO "moves" VALUES(1,194,4,'JS','computer');
INSERT INTO "moves" VALUES(1,195,5,'AS','computer');
INSERT INTO "moves" VALUES(1,196,0,'TD','person');
INSERT INTO "moves" VALUES(1,197,1,'KS','person');
INSERT INTO "moves" VALUES(1,198,2,'7S','computer');
INSERT INTO "moves" VALUES(1,199,3,'QH','computer');
INSERT INTO "moves" VALUES(1,200,4,'9H','computer');
INSERT INTO "moves" VALUES(1,201,5,'6H','computer');
INSERT INTO "moves" VALUES(1,202,0,'4H','person');
INSERT INTO "moves" VALUES(1,203,1,'3H','person');
INSERT INTO "moves" VALUES(1,204,2,'8S','computer');
INSERT INTO "moves" VALUES(1,205,3,'KH','computer');
INSERT INTO "moves" VALUES(1,206,4,'JH','computer');
INSERT INTO "moves" VALUES(1,207,5,'7H','computer');
INSERT INTO "moves" VALUES(1,208,0,'5H','person');
INSERT INTO "moves" VALUES(1,209,1,'AH','person');
INSERT INTO "moves" VALUES(2,0,0,'4H 6H JH','person');
INSERT INTO "moves" VALUES(2,1,1,'8H TH X2','computer');
INSERT INTO "moves" VALUES(2,2,1,'2C','computer');
INSERT INTO "moves" VALUES(2,3,0,'5C','person');
INSERT INTO "moves" VALUES(2,4,0,'TC','person');
INSERT INTO "moves" VALUES(2,5,1,'7C','computer');
INSERT INTO "moves" VALUES(2,6,0,'8C','person');
CREATE TABLE people (
    user_id       INTEGER PRIMARY KEY,
    dms           INTEGER NOT NULL DEFAULT 1,
    nudges        INTEGER NOT NULL DEFAULT 1,
    autoplay      INTEGER NOT NULL DEFAULT 0,
    dm_channel_id INTEGER,
    dms_closed_at REAL
);
INSERT INTO "people" VALUES(1,0,1,1,NULL,NULL);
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
INSERT INTO "results" VALUES(1,1,1,1798156800.0,0,6,1,3,14,0,1000.0,9.47292210137190068049e+02,1);
INSERT INTO "results" VALUES(1,2,1,1798156800.0,1,6,1,2,13,0,1000.0,1052.70778986281,1);
CREATE TABLE reviews (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    user_id  INTEGER NOT NULL,
    mistakes TEXT NOT NULL,                            -- JSON
    PRIMARY KEY (table_id, user_id)
) WITHOUT ROWID;
INSERT INTO "reviews" VALUES(1,1,'[[1, 5, "QS", "2S", 3.5]]');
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
INSERT INTO "seats" VALUES(1,0,1,'Person 1','user1','present',NULL,0,0,'',0,0,0,0,NULL);
INSERT INTO "seats" VALUES(1,1,2,'Person 2','user2','present',NULL,0,0,'',0,0,0,0,NULL);
INSERT INTO "seats" VALUES(1,2,NULL,NULL,NULL,'present',NULL,0,0,'',0,0,0,0,NULL);
INSERT INTO "seats" VALUES(1,3,NULL,NULL,NULL,'present',NULL,0,0,'',0,0,0,0,NULL);
INSERT INTO "seats" VALUES(1,4,NULL,NULL,NULL,'present',NULL,0,0,'',0,0,0,0,NULL);
INSERT INTO "seats" VALUES(1,5,NULL,NULL,NULL,'present',NULL,0,0,'',0,0,0,0,NULL);
INSERT INTO "seats" VALUES(2,0,1,'Person 1','user1','present',NULL,0,0,'',0,0,0,0,NULL);
INSERT INTO "seats" VALUES(2,1,NULL,NULL,NULL,'present',NULL,0,0,'',0,0,0,0,NULL);
CREATE TABLE servers (
    guild_id   INTEGER PRIMARY KEY,
    defaults   TEXT,                                   -- a setup, as JSON
    removed_at REAL
);
INSERT INTO "servers" VALUES(1,'{"players":null,"computers":"normal","speed":"normal","rules":{"target":100,"deals":null,"passing":true,"omnibus":true,"common_man":false,"jokers":false,"joker_points":5,"spot":false,"first_trick_points":true,"queen_breaks_hearts":false,"jack_of_diamonds":false,"moon":"add"}}',NULL);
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
INSERT INTO "standings" VALUES(1,'2026-12',1,1,1,0,0,1,0,0,1,-5.27077898628099319458e+01);
INSERT INTO "standings" VALUES(1,'2026-12',1,2,1,0,0,1,0,0,1,5.27077898628099319458e+01);
INSERT INTO "standings" VALUES(1,'2026-W52',1,1,1,0,0,1,0,0,1,-5.27077898628099319458e+01);
INSERT INTO "standings" VALUES(1,'2026-W52',1,2,1,0,0,1,0,0,1,5.27077898628099319458e+01);
INSERT INTO "standings" VALUES(1,'all',1,1,1,0,0,1,0,0,1,-5.27077898628099319458e+01);
INSERT INTO "standings" VALUES(1,'all',1,2,1,0,0,1,0,0,1,5.27077898628099319458e+01);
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
INSERT INTO "tables" VALUES(1,1,10,NULL,1798156800.0,'{"players":6,"computers":"normal","speed":"normal","rules":{"target":100,"deals":4,"passing":true,"omnibus":false,"common_man":false,"jokers":false,"joker_points":5,"spot":false,"first_trick_points":true,"queen_breaks_hearts":false,"jack_of_diamonds":false,"moon":"add"}}','finished',2,NULL,NULL,NULL,0,1798156800.0,1798156800.0,1798156800.0);
INSERT INTO "tables" VALUES(2,1,10,NULL,1798156800.0,'{"players":2,"computers":"normal","speed":"slow","rules":{"target":100,"deals":4,"passing":true,"omnibus":false,"common_man":false,"jokers":true,"joker_points":5,"spot":false,"first_trick_points":true,"queen_breaks_hearts":false,"jack_of_diamonds":false,"moon":"add"}}','playing',1,NULL,NULL,NULL,0,1798156800.0,1798156800.0,1798156800.0);
CREATE INDEX tables_by_place ON tables (guild_id, stage, channel_id);
CREATE INDEX seats_by_user ON seats (user_id);
CREATE INDEX results_by_person ON results (user_id, guild_id, finished_at);
CREATE INDEX daily_entries_by_person ON daily_entries (user_id, guild_id, day);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('tables',2);
COMMIT;
PRAGMA application_id = 1215460467;
PRAGMA user_version = 1;
