BEGIN TRANSACTION;
CREATE TABLE daily_deals (
    guild_id INTEGER NOT NULL,
    day      TEXT NOT NULL,
    hands    TEXT NOT NULL,
    PRIMARY KEY (guild_id, day)
) WITHOUT ROWID;
INSERT INTO "daily_deals" VALUES(1456074443980800060,'2026-01-01','5C KC AC 3D 6D 8D 9D TD KD 4S 9S QS JH,4C 9C 4D 7D 2S 3S 8S TS JS 3H 4H 8H KH,2C 6C 8C 2D 5D JD QD 6S 7S AS 2H 6H 7H,3C 7C TC JC QC AD 5S KS 5H 9H TH QH AH');
CREATE TABLE daily_entries (
    guild_id INTEGER NOT NULL,
    day      TEXT NOT NULL,
    user_id  INTEGER NOT NULL,
    table_id INTEGER NOT NULL,
    score    INTEGER, is_shared INTEGER NOT NULL DEFAULT 0,                                  -- NULL until finished
    PRIMARY KEY (guild_id, day, user_id)
) WITHOUT ROWID;
INSERT INTO "daily_entries" VALUES(1456074443980800060,'2026-01-01',1456074443980800069,5,NULL,0);
CREATE TABLE daily_marks (
    day  TEXT NOT NULL,
    mark BLOB NOT NULL,                                -- a hash of the person and the cards
    PRIMARY KEY (day, mark)
) WITHOUT ROWID;
INSERT INTO "daily_marks" VALUES('2026-01-01',X'4C56CD2CACF421AD4B244751D8E91812FAEE1E80CB8051F221CEAAF78F460248');
CREATE TABLE deals (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    number   INTEGER NOT NULL,
    hands    TEXT NOT NULL,                            -- by seat, separated by commas
    stock    TEXT NOT NULL,
    PRIMARY KEY (table_id, number)
) WITHOUT ROWID;
INSERT INTO "deals" VALUES(1,1,'KC AC 6D 7D 8D KS 6H KH,3C JC AD 8S JS 3H 7H 9H,4D JD KD 4S 9S 5H QH AH,4C TC 9D TD 6S TS 2H JH,5C 8C 5D 3S 7S QS 4H TH,6C 7C 9C QC QD 5S AS 8H','');
INSERT INTO "deals" VALUES(1,2,'4C JC AC KD 8S 4H TH JH,3C 4D 9D 6S QS 5H 7H KH,QC KC 6D 8D TS KS 8H 9H,5C 8C TC 7D TD AD 4S 5S,JD QD 7S 9S JS AS QH AH,6C 7C 9C 5D 3S 2H 3H 6H','');
INSERT INTO "deals" VALUES(1,3,'3C KC 5D KD 3S 5S 7S 2H,5C JC 8D QD 6S QS 8H JH,9C TC QC 4D KS AS 6H KH,4C AC 6D 7D 7H 9H QH AH,6C TD JD AD 4S 8S 3H TH,7C 8C 9D 9S TS JS 4H 5H','');
INSERT INTO "deals" VALUES(1,4,'5C JC 9S QS KS AS 5H AH,6C 9C TC KC 5D 7D 8S 2H,4C 4D 9D KD 4S 5S 3H TH,7C JD QD AD 7S TS 6H 7H,8D TD 3S 6S 4H 8H QH KH,3C 8C QC AC 6D JS 9H JH','');
INSERT INTO "deals" VALUES(2,1,'AC 3D 6D 7D 9D 2S 3S 8S AS 4H 6H 8H QH,2C 7C TC QC KC 8D TD AD 4S 9S KS 5H JH,4C 5C 9C 4D JD 5S 6S 7S JS 3H 7H TH AH,3C 6C 8C JC 2D 5D QD KD TS QS 2H 9H KH','');
INSERT INTO "deals" VALUES(3,1,'6C 7C TC JC 7D TD 2S TS JS KS AS 7H 8H,2C 8C QC 2D 8D 9D QD KD 3S 5S 8S 4H 9H,4C 5C 9C KC 5D 6D 4S 6S QS 5H 6H QH AH,3C AC 3D 4D JD AD 7S 9S 2H 3H TH JH KH','');
INSERT INTO "deals" VALUES(5,1,'5C KC AC 3D 6D 8D 9D TD KD 4S 9S QS JH,4C 9C 4D 7D 2S 3S 8S TS JS 3H 4H 8H KH,2C 6C 8C 2D 5D JD QD 6S 7S AS 2H 6H 7H,3C 7C TC JC QC AD 5S KS 5H 9H TH QH AH','');
INSERT INTO "deals" VALUES(6,1,'6C 7C AC 2D 8D TD JD QD 2S 7H 8H JH AH,4C QC 3D 5D 6D 7D AD 3S 5S 7S TS 4H TH,3C 8C TC 4D 9D KD 8S 9S QS KS 3H 5H 6H,2C 5C 9C JC KC 4S 6S JS AS 2H 9H QH KH','');
CREATE TABLE erasures (
    kind          TEXT NOT NULL,                       -- 'person', 'member', 'standings', 'server'
    subject       INTEGER NOT NULL,                    -- a user's or a server's id
    last_table_id INTEGER NOT NULL,                    -- later tables are left alone
    member_id     INTEGER NOT NULL,                    -- whom a server removes; otherwise 0
    done_user_id  INTEGER NOT NULL DEFAULT -1,         -- a server's members are erased in order
    PRIMARY KEY (kind, subject, member_id)
) WITHOUT ROWID;
CREATE TABLE facts (
    name  TEXT PRIMARY KEY,
    value TEXT NOT NULL
) WITHOUT ROWID;
INSERT INTO "facts" VALUES('commands','3873561584a46bbdfb7e501cca1b058488e2265eb63bed9b8dc0c634a5033ec1');
INSERT INTO "facts" VALUES('months_decided_through','2025-12');
INSERT INTO "facts" VALUES('playing_time','1767225619.750037');
CREATE TABLE guests (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    number   INTEGER NOT NULL,
    user_id  INTEGER NOT NULL,
    name     TEXT NOT NULL,
    username TEXT NOT NULL,
    welcome  TEXT NOT NULL,
    PRIMARY KEY (table_id, number)
) WITHOUT ROWID;
INSERT INTO "guests" VALUES(4,0,1456074443980800069,'Flo','user7','invited');
CREATE TABLE members (
    guild_id    INTEGER NOT NULL,
    user_id     INTEGER NOT NULL,
    name        TEXT NOT NULL,
    mu          REAL,                                  -- NULL until the first rated game
    sigma       REAL,
    rated_games INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (guild_id, user_id)
) WITHOUT ROWID;
INSERT INTO "members" VALUES(1456074443980800060,1456074443980800064,'Ada',2.23646105068595026912e+01,8.06590141354368,1);
INSERT INTO "members" VALUES(1456074443980800060,1456074443980800065,'Ben',2.76353894931404973087e+01,8.06590141354368,1);
CREATE TABLE moves (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    number   INTEGER NOT NULL,
    seat     INTEGER NOT NULL,
    cards    TEXT NOT NULL,
    maker    TEXT NOT NULL,
    PRIMARY KEY (table_id, number)
) WITHOUT ROWID;
INSERT INTO "moves" VALUES(1,0,2,'KD QH AH','computer');
INSERT INTO "moves" VALUES(1,1,3,'TC TD JH','computer');
INSERT INTO "moves" VALUES(1,2,4,'8C QS TH','computer');
INSERT INTO "moves" VALUES(1,3,5,'QC QD AS','computer');
INSERT INTO "moves" VALUES(1,4,0,'KS 6H KH','person');
INSERT INTO "moves" VALUES(1,5,1,'3H 7H 9H','person');
INSERT INTO "moves" VALUES(1,6,1,'3C','person');
INSERT INTO "moves" VALUES(1,7,2,'JD','computer');
INSERT INTO "moves" VALUES(1,8,3,'4C','computer');
INSERT INTO "moves" VALUES(1,9,4,'TC','computer');
INSERT INTO "moves" VALUES(1,10,5,'9C','computer');
INSERT INTO "moves" VALUES(1,11,0,'QC','person');
INSERT INTO "moves" VALUES(1,12,0,'KC','person');
INSERT INTO "moves" VALUES(1,13,1,'JC','person');
INSERT INTO "moves" VALUES(1,14,2,'9H','computer');
INSERT INTO "moves" VALUES(1,15,3,'AH','computer');
INSERT INTO "moves" VALUES(1,16,4,'5C','computer');
INSERT INTO "moves" VALUES(1,17,5,'8C','computer');
INSERT INTO "moves" VALUES(1,18,0,'AC','person');
INSERT INTO "moves" VALUES(1,19,1,'AD','person');
INSERT INTO "moves" VALUES(1,20,2,'7H','computer');
INSERT INTO "moves" VALUES(1,21,3,'QH','computer');
INSERT INTO "moves" VALUES(1,22,4,'JH','computer');
INSERT INTO "moves" VALUES(1,23,5,'7C','computer');
INSERT INTO "moves" VALUES(1,24,0,'6D','person');
INSERT INTO "moves" VALUES(1,25,1,'8S','person');
INSERT INTO "moves" VALUES(1,26,2,'4D','computer');
INSERT INTO "moves" VALUES(1,27,3,'9D','computer');
INSERT INTO "moves" VALUES(1,28,4,'5D','computer');
INSERT INTO "moves" VALUES(1,29,5,'QS','computer');
INSERT INTO "moves" VALUES(1,30,3,'2H','computer');
INSERT INTO "moves" VALUES(1,31,4,'4H','computer');
INSERT INTO "moves" VALUES(1,32,5,'8H','computer');
INSERT INTO "moves" VALUES(1,33,0,'7D','person');
INSERT INTO "moves" VALUES(1,34,1,'6H','person');
INSERT INTO "moves" VALUES(1,35,2,'5H','computer');
INSERT INTO "moves" VALUES(1,36,5,'5S','computer');
INSERT INTO "moves" VALUES(1,37,0,'AS','person');
INSERT INTO "moves" VALUES(1,38,1,'JS','person');
INSERT INTO "moves" VALUES(1,39,2,'9S','computer');
INSERT INTO "moves" VALUES(1,40,3,'TS','computer');
INSERT INTO "moves" VALUES(1,41,4,'7S','computer');
INSERT INTO "moves" VALUES(1,42,0,'8D','person');
INSERT INTO "moves" VALUES(1,43,1,'KS','person');
INSERT INTO "moves" VALUES(1,44,2,'3H','computer');
INSERT INTO "moves" VALUES(1,45,3,'KD','computer');
INSERT INTO "moves" VALUES(1,46,4,'TD','computer');
INSERT INTO "moves" VALUES(1,47,5,'TH','computer');
INSERT INTO "moves" VALUES(1,48,3,'6S','automatic');
INSERT INTO "moves" VALUES(1,49,4,'3S','automatic');
INSERT INTO "moves" VALUES(1,50,5,'6C','automatic');
INSERT INTO "moves" VALUES(1,51,0,'QD','automatic');
INSERT INTO "moves" VALUES(1,52,1,'KH','automatic');
INSERT INTO "moves" VALUES(1,53,2,'4S','automatic');
INSERT INTO "moves" VALUES(1,54,2,'QC KC KS','computer');
INSERT INTO "moves" VALUES(1,55,3,'TC TD AD','computer');
INSERT INTO "moves" VALUES(1,56,4,'AS QH AH','computer');
INSERT INTO "moves" VALUES(1,57,5,'7C 9C 6H','computer');
INSERT INTO "moves" VALUES(1,58,0,'4H TH JH','person');
INSERT INTO "moves" VALUES(1,59,1,'5H 7H KH','person');
INSERT INTO "moves" VALUES(1,60,1,'3C','person');
INSERT INTO "moves" VALUES(1,61,2,'TC','computer');
INSERT INTO "moves" VALUES(1,62,3,'8C','computer');
INSERT INTO "moves" VALUES(1,63,4,'9C','computer');
INSERT INTO "moves" VALUES(1,64,5,'6C','computer');
INSERT INTO "moves" VALUES(1,65,0,'4C','person');
INSERT INTO "moves" VALUES(1,66,2,'TS','computer');
INSERT INTO "moves" VALUES(1,67,3,'5S','computer');
INSERT INTO "moves" VALUES(1,68,4,'9S','computer');
INSERT INTO "moves" VALUES(1,69,5,'3S','computer');
INSERT INTO "moves" VALUES(1,70,0,'8S','person');
INSERT INTO "moves" VALUES(1,71,1,'6S','person');
INSERT INTO "moves" VALUES(1,72,2,'6D','computer');
INSERT INTO "moves" VALUES(1,73,3,'7D','computer');
INSERT INTO "moves" VALUES(1,74,4,'JD','computer');
INSERT INTO "moves" VALUES(1,75,5,'5D','computer');
INSERT INTO "moves" VALUES(1,76,0,'KD','person');
INSERT INTO "moves" VALUES(1,77,1,'4D','person');
INSERT INTO "moves" VALUES(1,78,0,'JC','person');
INSERT INTO "moves" VALUES(1,79,1,'QC','person');
INSERT INTO "moves" VALUES(1,80,2,'AD','computer');
INSERT INTO "moves" VALUES(1,81,3,'5C','computer');
INSERT INTO "moves" VALUES(1,82,4,'7C','computer');
INSERT INTO "moves" VALUES(1,83,5,'JH','computer');
INSERT INTO "moves" VALUES(1,84,1,'KC','person');
INSERT INTO "moves" VALUES(1,85,2,'9H','computer');
INSERT INTO "moves" VALUES(1,86,3,'AS','computer');
INSERT INTO "moves" VALUES(1,87,4,'QD','computer');
INSERT INTO "moves" VALUES(1,88,5,'TH','computer');
INSERT INTO "moves" VALUES(1,89,0,'AC','person');
INSERT INTO "moves" VALUES(1,90,0,'5H','person');
INSERT INTO "moves" VALUES(1,91,1,'9D','person');
INSERT INTO "moves" VALUES(1,92,2,'8H','computer');
INSERT INTO "moves" VALUES(1,93,3,'QH','computer');
INSERT INTO "moves" VALUES(1,94,4,'6H','computer');
INSERT INTO "moves" VALUES(1,95,5,'4H','computer');
INSERT INTO "moves" VALUES(1,96,3,'4S','computer');
INSERT INTO "moves" VALUES(1,97,4,'7S','computer');
INSERT INTO "moves" VALUES(1,98,5,'3H','computer');
INSERT INTO "moves" VALUES(1,99,0,'7H','person');
INSERT INTO "moves" VALUES(1,100,1,'QS','person');
INSERT INTO "moves" VALUES(1,101,2,'TD','computer');
INSERT INTO "moves" VALUES(1,102,1,'KS','automatic');
INSERT INTO "moves" VALUES(1,103,2,'8D','automatic');
INSERT INTO "moves" VALUES(1,104,3,'AH','automatic');
INSERT INTO "moves" VALUES(1,105,4,'JS','automatic');
INSERT INTO "moves" VALUES(1,106,5,'2H','automatic');
INSERT INTO "moves" VALUES(1,107,0,'KH','automatic');
INSERT INTO "moves" VALUES(1,108,2,'KS AS KH','computer');
INSERT INTO "moves" VALUES(1,109,3,'AC QH AH','computer');
INSERT INTO "moves" VALUES(1,110,4,'JD AD TH','computer');
INSERT INTO "moves" VALUES(1,111,5,'8C 9D 5H','computer');
INSERT INTO "moves" VALUES(1,112,0,'5S 7S 2H','person');
INSERT INTO "moves" VALUES(1,113,1,'QS 8H JH','person');
INSERT INTO "moves" VALUES(1,114,0,'3C','person');
INSERT INTO "moves" VALUES(1,115,1,'5C','person');
INSERT INTO "moves" VALUES(1,116,2,'QC','computer');
INSERT INTO "moves" VALUES(1,117,3,'4C','computer');
INSERT INTO "moves" VALUES(1,118,4,'6C','computer');
INSERT INTO "moves" VALUES(1,119,5,'7C','computer');
INSERT INTO "moves" VALUES(1,120,2,'4D','computer');
INSERT INTO "moves" VALUES(1,121,3,'6D','computer');
INSERT INTO "moves" VALUES(1,122,4,'TD','computer');
INSERT INTO "moves" VALUES(1,123,5,'KS','computer');
INSERT INTO "moves" VALUES(1,124,0,'5D','person');
INSERT INTO "moves" VALUES(1,125,1,'8D','person');
INSERT INTO "moves" VALUES(1,126,4,'4S','computer');
INSERT INTO "moves" VALUES(1,127,5,'9S','computer');
INSERT INTO "moves" VALUES(1,128,0,'3S','person');
INSERT INTO "moves" VALUES(1,129,1,'6S','person');
INSERT INTO "moves" VALUES(1,130,2,'TC','computer');
INSERT INTO "moves" VALUES(1,131,3,'7S','computer');
INSERT INTO "moves" VALUES(1,132,5,'TS','computer');
INSERT INTO "moves" VALUES(1,133,0,'KC','person');
INSERT INTO "moves" VALUES(1,134,1,'JC','person');
INSERT INTO "moves" VALUES(1,135,2,'9D','computer');
INSERT INTO "moves" VALUES(1,136,3,'5S','computer');
INSERT INTO "moves" VALUES(1,137,4,'8S','computer');
INSERT INTO "moves" VALUES(1,138,5,'JS','computer');
INSERT INTO "moves" VALUES(1,139,0,'AC','person');
INSERT INTO "moves" VALUES(1,140,1,'JD','person');
INSERT INTO "moves" VALUES(1,141,2,'9C','computer');
INSERT INTO "moves" VALUES(1,142,3,'9H','computer');
INSERT INTO "moves" VALUES(1,143,4,'QS','computer');
INSERT INTO "moves" VALUES(1,144,4,'3H','computer');
INSERT INTO "moves" VALUES(1,145,5,'4H','computer');
INSERT INTO "moves" VALUES(1,146,0,'QH','person');
INSERT INTO "moves" VALUES(1,147,1,'TH','person');
INSERT INTO "moves" VALUES(1,148,2,'6H','computer');
INSERT INTO "moves" VALUES(1,149,3,'7H','computer');
INSERT INTO "moves" VALUES(1,150,0,'KD','person');
INSERT INTO "moves" VALUES(1,151,1,'QD','person');
INSERT INTO "moves" VALUES(1,152,2,'8C','computer');
INSERT INTO "moves" VALUES(1,153,3,'7D','computer');
INSERT INTO "moves" VALUES(1,154,4,'JH','computer');
INSERT INTO "moves" VALUES(1,155,5,'KH','computer');
INSERT INTO "moves" VALUES(1,156,0,'AH','automatic');
INSERT INTO "moves" VALUES(1,157,1,'AD','automatic');
INSERT INTO "moves" VALUES(1,158,2,'5H','automatic');
INSERT INTO "moves" VALUES(1,159,3,'2H','automatic');
INSERT INTO "moves" VALUES(1,160,4,'8H','automatic');
INSERT INTO "moves" VALUES(1,161,5,'AS','automatic');
INSERT INTO "moves" VALUES(1,162,5,'3C','computer');
INSERT INTO "moves" VALUES(1,163,0,'5C','person');
INSERT INTO "moves" VALUES(1,164,1,'6C','person');
INSERT INTO "moves" VALUES(1,165,2,'4C','computer');
INSERT INTO "moves" VALUES(1,166,3,'7C','computer');
INSERT INTO "moves" VALUES(1,167,4,'KH','computer');
INSERT INTO "moves" VALUES(1,168,3,'7S','computer');
INSERT INTO "moves" VALUES(1,169,4,'6S','computer');
INSERT INTO "moves" VALUES(1,170,5,'JS','computer');
INSERT INTO "moves" VALUES(1,171,0,'9S','person');
INSERT INTO "moves" VALUES(1,172,1,'8S','person');
INSERT INTO "moves" VALUES(1,173,2,'5S','computer');
INSERT INTO "moves" VALUES(1,174,5,'8C','computer');
INSERT INTO "moves" VALUES(1,175,0,'JC','person');
INSERT INTO "moves" VALUES(1,176,1,'9C','person');
INSERT INTO "moves" VALUES(1,177,2,'KD','computer');
INSERT INTO "moves" VALUES(1,178,3,'AD','computer');
INSERT INTO "moves" VALUES(1,179,4,'QH','computer');
INSERT INTO "moves" VALUES(1,180,0,'QS','person');
INSERT INTO "moves" VALUES(1,181,1,'TC','person');
INSERT INTO "moves" VALUES(1,182,2,'4S','computer');
INSERT INTO "moves" VALUES(1,183,3,'TS','computer');
INSERT INTO "moves" VALUES(1,184,4,'3S','computer');
INSERT INTO "moves" VALUES(1,185,5,'AC','computer');
INSERT INTO "moves" VALUES(1,186,0,'KS','person');
INSERT INTO "moves" VALUES(1,187,1,'KC','person');
INSERT INTO "moves" VALUES(1,188,2,'TH','computer');
INSERT INTO "moves" VALUES(1,189,3,'QD','computer');
INSERT INTO "moves" VALUES(1,190,4,'TD','computer');
INSERT INTO "moves" VALUES(1,191,5,'JH','computer');
INSERT INTO "moves" VALUES(1,192,0,'AS','person');
INSERT INTO "moves" VALUES(1,193,1,'5D','person');
INSERT INTO "moves" VALUES(1,194,2,'9D','computer');
INSERT INTO "moves" VALUES(1,195,3,'JD','computer');
INSERT INTO "moves" VALUES(1,196,4,'8H','computer');
INSERT INTO "moves" VALUES(1,197,5,'QC','computer');
INSERT INTO "moves" VALUES(1,198,0,'5H','person');
INSERT INTO "moves" VALUES(1,199,1,'2H','person');
INSERT INTO "moves" VALUES(1,200,2,'3H','computer');
INSERT INTO "moves" VALUES(1,201,3,'6H','computer');
INSERT INTO "moves" VALUES(1,202,4,'4H','computer');
INSERT INTO "moves" VALUES(1,203,5,'9H','computer');
INSERT INTO "moves" VALUES(1,204,5,'6D','automatic');
INSERT INTO "moves" VALUES(1,205,0,'AH','automatic');
INSERT INTO "moves" VALUES(1,206,1,'7D','automatic');
INSERT INTO "moves" VALUES(1,207,2,'4D','automatic');
INSERT INTO "moves" VALUES(1,208,3,'7H','automatic');
INSERT INTO "moves" VALUES(1,209,4,'8D','automatic');
INSERT INTO "moves" VALUES(2,0,2,'JD TH AH','computer');
INSERT INTO "moves" VALUES(2,1,3,'KD QS KH','computer');
INSERT INTO "moves" VALUES(2,2,0,'6H 8H QH','person');
INSERT INTO "moves" VALUES(2,3,1,'KS 5H JH','person');
INSERT INTO "moves" VALUES(2,4,1,'2C','automatic');
INSERT INTO "moves" VALUES(2,5,2,'9C','computer');
INSERT INTO "moves" VALUES(2,6,3,'JC','computer');
INSERT INTO "moves" VALUES(2,7,0,'AC','automatic');
INSERT INTO "moves" VALUES(2,8,0,'3D','person');
INSERT INTO "moves" VALUES(2,9,1,'8D','person');
INSERT INTO "moves" VALUES(2,10,2,'4D','automatic');
INSERT INTO "moves" VALUES(2,11,3,'QD','computer');
INSERT INTO "moves" VALUES(2,12,3,'TS','computer');
INSERT INTO "moves" VALUES(2,13,0,'2S','person');
INSERT INTO "moves" VALUES(2,14,1,'4S','person');
INSERT INTO "moves" VALUES(2,15,2,'KS','computer');
INSERT INTO "moves" VALUES(2,16,2,'5S','computer');
INSERT INTO "moves" VALUES(2,17,3,'AH','computer');
INSERT INTO "moves" VALUES(3,0,2,'QS QH AH','computer');
INSERT INTO "moves" VALUES(3,1,3,'AC AD KH','computer');
INSERT INTO "moves" VALUES(3,2,0,'AS 7H 8H','person');
INSERT INTO "moves" VALUES(5,0,1,'4C 9C 7D','computer');
INSERT INTO "moves" VALUES(5,1,2,'6S 7S AS','computer');
INSERT INTO "moves" VALUES(5,2,3,'7C AD TH','computer');
INSERT INTO "moves" VALUES(5,3,0,'9S QS JH','person');
INSERT INTO "moves" VALUES(5,4,2,'2C','computer');
INSERT INTO "moves" VALUES(5,5,3,'QC','computer');
INSERT INTO "moves" VALUES(5,6,0,'5C','person');
INSERT INTO "moves" VALUES(5,7,1,'QS','computer');
INSERT INTO "moves" VALUES(5,8,3,'JC','computer');
CREATE TABLE people (
    user_id       INTEGER PRIMARY KEY,
    dms           INTEGER NOT NULL DEFAULT 1,
    nudges        INTEGER NOT NULL DEFAULT 1,
    autoplay      INTEGER NOT NULL DEFAULT 0,
    dm_channel_id INTEGER,
    dms_closed_at REAL
, instant INTEGER NOT NULL DEFAULT 0, screen_reader INTEGER NOT NULL DEFAULT 0, invitations INTEGER NOT NULL DEFAULT 1, locale TEXT, language TEXT);
INSERT INTO "people" VALUES(1456074443980800064,1,1,0,1456074443980800086,NULL,0,0,1,NULL,NULL);
INSERT INTO "people" VALUES(1456074443980800065,1,1,0,1456074443980800087,NULL,0,0,1,NULL,NULL);
INSERT INTO "people" VALUES(1456074443980800066,0,1,0,NULL,NULL,0,0,1,NULL,NULL);
INSERT INTO "people" VALUES(1456074443980800067,1,1,0,1456074515283968007,NULL,0,0,1,NULL,NULL);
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
INSERT INTO "results" VALUES(1,1456074443980800064,1456074443980800060,1.76722561525002908704e+09,0,6,1,6,36,0,1000.0,9.47292210137190068049e+02,1);
INSERT INTO "results" VALUES(1,1456074443980800065,1456074443980800060,1.76722561525002908704e+09,1,6,1,4,19,0,1000.0,1052.70778986281,1);
CREATE TABLE reviews (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    user_id  INTEGER NOT NULL,
    mistakes TEXT NOT NULL,                            -- JSON
    PRIMARY KEY (table_id, user_id)
) WITHOUT ROWID;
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
    nudge_id       INTEGER, say_until REAL, side INTEGER, wants_pause INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (table_id, number)
) WITHOUT ROWID;
INSERT INTO "seats" VALUES(1,0,1456074443980800064,'Ada','user2','present',NULL,0,0,'',0,4,0,0,NULL,NULL,NULL,0);
INSERT INTO "seats" VALUES(1,1,1456074443980800065,'Ben','user3','present',NULL,0,0,'',0,4,0,0,NULL,NULL,NULL,0);
INSERT INTO "seats" VALUES(1,2,NULL,NULL,NULL,'present',NULL,0,0,'',0,0,0,0,NULL,NULL,NULL,0);
INSERT INTO "seats" VALUES(1,3,NULL,NULL,NULL,'present',NULL,0,0,'',0,0,0,0,NULL,NULL,NULL,0);
INSERT INTO "seats" VALUES(1,4,NULL,NULL,NULL,'present',NULL,0,0,'',0,0,0,0,NULL,NULL,NULL,0);
INSERT INTO "seats" VALUES(1,5,NULL,NULL,NULL,'present',NULL,0,0,'',0,0,0,0,NULL,NULL,NULL,0);
INSERT INTO "seats" VALUES(2,0,1456074443980800064,'Ada','user2','present',NULL,0,0,'',0,1,104,0,NULL,NULL,NULL,0);
INSERT INTO "seats" VALUES(2,1,1456074443980800065,'Ben','user3','present',NULL,0,0,'',0,1,103,0,NULL,NULL,NULL,0);
INSERT INTO "seats" VALUES(2,2,NULL,NULL,NULL,'present',NULL,0,0,'',0,0,0,0,NULL,NULL,NULL,0);
INSERT INTO "seats" VALUES(2,3,NULL,NULL,NULL,'present',NULL,0,0,'',0,0,0,0,NULL,NULL,NULL,0);
INSERT INTO "seats" VALUES(3,0,1456074443980800066,'Cy','user4','present',NULL,0,0,'',0,0,0,0,NULL,NULL,NULL,0);
INSERT INTO "seats" VALUES(3,1,1456074443980800067,'Di','user5','present',NULL,0,0,'',0,1,0,0,NULL,NULL,NULL,0);
INSERT INTO "seats" VALUES(3,2,NULL,NULL,NULL,'present',NULL,0,0,'',0,0,0,0,NULL,NULL,NULL,0);
INSERT INTO "seats" VALUES(3,3,NULL,NULL,NULL,'present',NULL,0,0,'',0,0,0,0,NULL,NULL,NULL,0);
INSERT INTO "seats" VALUES(4,0,1456074443980800068,'Eve','user6','present',NULL,0,0,'',0,0,0,0,NULL,NULL,NULL,0);
INSERT INTO "seats" VALUES(5,0,1456074443980800069,'Flo','user7','present',NULL,0,0,'',0,0,0,0,NULL,NULL,NULL,0);
INSERT INTO "seats" VALUES(5,1,NULL,NULL,NULL,'present',NULL,0,0,'',0,0,0,0,NULL,NULL,NULL,0);
INSERT INTO "seats" VALUES(5,2,NULL,NULL,NULL,'present',NULL,0,0,'',0,0,0,0,NULL,NULL,NULL,0);
INSERT INTO "seats" VALUES(5,3,NULL,NULL,NULL,'present',NULL,0,0,'',0,0,0,0,NULL,NULL,NULL,0);
INSERT INTO "seats" VALUES(6,0,1456074443980800066,'Cy','user4','present',NULL,0,0,'',0,0,0,100,NULL,NULL,NULL,0);
INSERT INTO "seats" VALUES(6,1,1456074443980800064,'Ada','user2','present',NULL,0,0,'',0,1,0,100,NULL,NULL,NULL,0);
INSERT INTO "seats" VALUES(6,2,1456074443980800067,'Di','user5','present',NULL,0,0,'',0,1,0,100,NULL,NULL,NULL,0);
INSERT INTO "seats" VALUES(6,3,1456074443980800065,'Ben','user3','present',NULL,0,0,'',0,1,0,100,NULL,NULL,NULL,0);
CREATE TABLE servers (
    guild_id   INTEGER PRIMARY KEY,
    defaults   TEXT,                                   -- a setup, as JSON
    removed_at REAL
, has_level INTEGER NOT NULL DEFAULT 0, champions_channel_id INTEGER, used_at REAL, locale TEXT, language TEXT);
INSERT INTO "servers" VALUES(1456074443980800060,NULL,NULL,0,1456074443980800063,NULL,NULL,'en');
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
INSERT INTO "standings" VALUES(1456074443980800060,'2026-01',1,1456074443980800064,1,0,0,1,0,0,1,-5.27077898628099319458e+01);
INSERT INTO "standings" VALUES(1456074443980800060,'2026-01',1,1456074443980800065,1,0,0,1,0,0,1,5.27077898628099319458e+01);
INSERT INTO "standings" VALUES(1456074443980800060,'2026-W01',1,1456074443980800064,1,0,0,1,0,0,1,-5.27077898628099319458e+01);
INSERT INTO "standings" VALUES(1456074443980800060,'2026-W01',1,1456074443980800065,1,0,0,1,0,0,1,5.27077898628099319458e+01);
INSERT INTO "standings" VALUES(1456074443980800060,'all',1,1456074443980800064,1,0,0,1,0,0,1,-5.27077898628099319458e+01);
INSERT INTO "standings" VALUES(1456074443980800060,'all',1,1456074443980800065,1,0,0,1,0,0,1,5.27077898628099319458e+01);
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
, kind TEXT NOT NULL DEFAULT 'group', venue TEXT NOT NULL DEFAULT 'server', time_lost REAL NOT NULL DEFAULT 0, top_ups INTEGER NOT NULL DEFAULT 0, vote_number INTEGER NOT NULL DEFAULT 0, vote_result TEXT, vote_turn INTEGER NOT NULL DEFAULT 0, moderator_id INTEGER, moderator_name TEXT, dealt_in TEXT NOT NULL DEFAULT '', is_rematch INTEGER NOT NULL DEFAULT 0, fixture TEXT, awaits_call INTEGER NOT NULL DEFAULT 0, tokens TEXT, locale TEXT);
INSERT INTO "tables" VALUES(1,1456074443980800060,1456074443980800063,NULL,1767225600.0,'{"players":6,"computers":"easy","speed":"normal","rules":{"target":100,"deals":4,"passing":true,"omnibus":false,"common_man":false,"jokers":false,"joker_points":5,"spot":false,"first_trick_points":true,"queen_breaks_hearts":false,"jack_of_diamonds":false,"moon":"add","partners":false,"black_maria":false,"sun":false,"tiebreak":false,"always_pass":false},"is_shortened":false,"is_eased":false,"pairs_people":false,"private":false}','finished',2,NULL,1456074443980800081,NULL,1,1.76722561525002789498e+09,1.76722561525002908704e+09,NULL,'group','server',0.0,0,0,NULL,0,NULL,NULL,'01',0,NULL,0,NULL,'en');
INSERT INTO "tables" VALUES(2,1456074443980800060,1456074508992512000,NULL,1.76722561550002908704e+09,'{"players":null,"computers":"easy","speed":"slow","rules":{"target":100,"deals":4,"passing":true,"omnibus":false,"common_man":false,"jokers":false,"joker_points":5,"spot":false,"first_trick_points":true,"queen_breaks_hearts":false,"jack_of_diamonds":false,"moon":"add","partners":true,"black_maria":false,"sun":false,"tiebreak":false,"always_pass":false},"is_shortened":true,"is_eased":false,"pairs_people":false,"private":false}','playing',2,NULL,1456074508992512002,NULL,0,1.76722561675003194811e+09,1.76722561675003290177e+09,1.76726881675003290178e+09,'group','server',0.0,0,0,NULL,0,NULL,NULL,'01',0,NULL,0,NULL,'en');
INSERT INTO "tables" VALUES(3,1456074443980800060,1456074515283968000,NULL,1.76722561700003290177e+09,'{"players":null,"computers":"easy","speed":"relaxed","rules":{"target":100,"deals":null,"passing":true,"omnibus":false,"common_man":false,"jokers":false,"joker_points":5,"spot":false,"first_trick_points":true,"queen_breaks_hearts":false,"jack_of_diamonds":false,"moon":"add","partners":false,"black_maria":false,"sun":false,"tiebreak":false,"always_pass":false},"is_shortened":false,"is_eased":false,"pairs_people":false,"private":false}','playing',2,NULL,1456074515283968002,NULL,0,1.76722561700003409383e+09,1.76722561700003290177e+09,1.76722591700003290172e+09,'group','server',0.0,0,0,NULL,0,NULL,NULL,'01',0,NULL,0,NULL,'en');
INSERT INTO "tables" VALUES(4,1456074443980800060,1456074516332544000,NULL,1.76722561725003409383e+09,'{"players":null,"computers":"easy","speed":"normal","rules":{"target":100,"deals":null,"passing":true,"omnibus":false,"common_man":false,"jokers":false,"joker_points":5,"spot":false,"first_trick_points":true,"queen_breaks_hearts":false,"jack_of_diamonds":false,"moon":"add","partners":false,"black_maria":false,"sun":false,"tiebreak":false,"always_pass":false},"is_shortened":false,"is_eased":false,"pairs_people":false,"private":false}','lobby',0,NULL,1456074516332544002,NULL,0,1.76722561725003409383e+09,0.0,1.76722921725003409383e+09,'group','server',0.0,0,0,NULL,0,NULL,NULL,'',0,NULL,0,NULL,'en');
INSERT INTO "tables" VALUES(5,1456074443980800060,1456074516332544005,'2026-01-01',1.76722561725003409383e+09,'{"players":4,"computers":"normal","speed":"normal","rules":{"target":100,"deals":1,"passing":true,"omnibus":false,"common_man":false,"jokers":false,"joker_points":5,"spot":false,"first_trick_points":true,"queen_breaks_hearts":false,"jack_of_diamonds":false,"moon":"add","partners":false,"black_maria":false,"sun":false,"tiebreak":false,"always_pass":false},"is_shortened":false,"is_eased":false,"pairs_people":false,"private":false}','playing',1,NULL,NULL,NULL,0,1.76722561750003600124e+09,1.7672256175000369549e+09,1.76731201750003600117e+09,'daily','server',0.0,0,0,NULL,0,NULL,NULL,'0',0,NULL,0,NULL,NULL);
INSERT INTO "tables" VALUES(6,1456074443980800060,1456074518429696013,NULL,1.76722561775003695486e+09,'{"players":4,"computers":"normal","speed":"normal","rules":{"target":100,"deals":1,"passing":true,"omnibus":false,"common_man":false,"jokers":false,"joker_points":5,"spot":false,"first_trick_points":true,"queen_breaks_hearts":false,"jack_of_diamonds":false,"moon":"add","partners":false,"black_maria":false,"sun":false,"tiebreak":false,"always_pass":false},"is_shortened":false,"is_eased":false,"pairs_people":false,"private":true}','playing',4,NULL,1456074518429696019,NULL,0,1.76722561775003695486e+09,1.76722561775003695486e+09,1.76722567775003695485e+09,'tournament','server',0.0,0,0,NULL,0,NULL,NULL,'',0,'[1, 1, 1, false, 1456074443980800063]',0,NULL,NULL);
CREATE TABLE titles (
    guild_id    INTEGER NOT NULL,
    won_at      REAL NOT NULL,                         -- a tournament's end, or a month's
    month       TEXT NOT NULL,                         -- '2026-12', or empty for a tournament
    user_id     INTEGER NOT NULL,
    size        INTEGER NOT NULL,                      -- rated games, or a tournament's people
    announce_in INTEGER,                               -- a channel, until it has been told
    PRIMARY KEY (guild_id, won_at, month)
) WITHOUT ROWID;
CREATE TABLE tournament_people (
    tournament_id INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    user_id       INTEGER NOT NULL,
    PRIMARY KEY (tournament_id, user_id)
) WITHOUT ROWID;
INSERT INTO "tournament_people" VALUES(1,1456074443980800064);
INSERT INTO "tournament_people" VALUES(1,1456074443980800065);
INSERT INTO "tournament_people" VALUES(1,1456074443980800066);
INSERT INTO "tournament_people" VALUES(1,1456074443980800067);
INSERT INTO "tournament_people" VALUES(1,1456074518429696000);
CREATE TABLE tournaments (
    id              INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id        INTEGER NOT NULL,
    channel_id      INTEGER NOT NULL,
    ended_at        REAL,
    needs_attention INTEGER NOT NULL,
    state           TEXT NOT NULL                      -- JSON
);
INSERT INTO "tournaments" VALUES(1,1456074443980800060,1456074443980800063,NULL,1,'{"id":1,"guild_id":1456074443980800060,"channel_id":1456074443980800063,"organiser":[1456074518429696000,"Org","user9","in"],"setup":{"players":null,"computers":"normal","speed":"normal","rules":{"target":100,"deals":1,"passing":true,"omnibus":false,"common_man":false,"jokers":false,"joker_points":5,"spot":false,"first_trick_points":true,"queen_breaks_hearts":false,"jack_of_diamonds":false,"moon":"add","partners":false,"black_maria":false,"sun":false,"tiebreak":false,"always_pass":false},"is_shortened":false,"is_eased":false,"pairs_people":false,"private":false},"rounds":2,"seed":55133283884607,"opened_at":1767225617.750037,"starts_at":null,"has_threads":true,"phase":"playing","entrants":[[1456074443980800064,"Ada","user2","in"],[1456074443980800065,"Ben","user3","in"],[1456074443980800066,"Cy","user4","in"],[1456074443980800067,"Di","user5","in"]],"matches":[{"round":1,"number":1,"entrants":[2,0,3,1],"channel_id":1456074518429696013,"table_id":6,"scores":null}],"champion":null,"ended_at":null,"message_id":1456074518429696002,"old_message_id":null,"message_is_final":false}');
CREATE INDEX tables_by_place ON tables (guild_id, stage, channel_id);
CREATE INDEX seats_by_user ON seats (user_id);
CREATE INDEX results_by_person ON results (user_id, guild_id, finished_at);
CREATE INDEX daily_entries_by_person ON daily_entries (user_id, guild_id, day);
CREATE INDEX standings_by_person ON standings (user_id, guild_id);
CREATE INDEX members_by_person ON members (user_id);
CREATE INDEX members_by_name ON members (guild_id, name COLLATE NOCASE);
CREATE INDEX tables_by_moderator ON tables (moderator_id) WHERE moderator_id IS NOT NULL;
CREATE INDEX tables_without_result ON tables (stage)
WHERE stage IN ('ended', 'abandoned', 'gone', 'unreadable');
CREATE UNIQUE INDEX tables_by_fixture ON tables (fixture) WHERE fixture IS NOT NULL;
CREATE INDEX guests_by_user ON guests (user_id);
CREATE INDEX tournaments_by_server ON tournaments (guild_id, ended_at);
CREATE INDEX tournament_people_by_user ON tournament_people (user_id);
CREATE INDEX titles_by_person ON titles (user_id, guild_id);
CREATE INDEX titles_to_announce ON titles (announce_in) WHERE announce_in IS NOT NULL;
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('tables',6);
INSERT INTO "sqlite_sequence" VALUES('tournaments',1);
COMMIT;
PRAGMA application_id = 1215460467;
PRAGMA user_version = 4;
