BEGIN TRANSACTION;
CREATE TABLE attempts (
        owner TEXT NOT NULL, day TEXT NOT NULL, mode TEXT NOT NULL, category TEXT NOT NULL,
        tried INTEGER NOT NULL, reached INTEGER NOT NULL, PRIMARY KEY (owner, day, mode, category)
    );
INSERT INTO "attempts" VALUES('','2026-12-25','sprint','lines=40',3,0);
CREATE TABLE drills (
        owner TEXT NOT NULL, mode TEXT NOT NULL, rules TEXT NOT NULL, item TEXT NOT NULL,
        tried INTEGER NOT NULL, passed INTEGER NOT NULL, total INTEGER NOT NULL, best INTEGER,
        recent TEXT NOT NULL, played_at INTEGER NOT NULL, PRIMARY KEY (owner, mode, rules, item)
    );
INSERT INTO "drills" VALUES('','opener','modern','DT Cannon',3,2,-16000000,-7000000,'011',1798279178);
CREATE TABLE games (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        owner TEXT NOT NULL, name TEXT NOT NULL, mode TEXT NOT NULL, category TEXT NOT NULL,
        played_at INTEGER NOT NULL, outcome TEXT NOT NULL, time INTEGER NOT NULL,
        score INTEGER NOT NULL, lines INTEGER NOT NULL, pieces INTEGER NOT NULL,
        attack INTEGER NOT NULL, merit INTEGER, splits TEXT NOT NULL
    , figures TEXT);
INSERT INTO "games" VALUES(1,'','ann','sprint','lines=40',1798178711,'goal',51479000,25406,40,107,69,-51479000,'6187000 6187000 6187000 6187000 7150000 8657000 11064000 11064000 15998000 15998000 15998000 15998000 21023000 21023000 21023000 21023000 24051000 24051000 28431000 28431000 28431000 28431000 30453000 30453000 32855000 32855000 35220000 40177000 40177000 42146000 42146000 46388000 46388000 46869000 46869000 49176000 50077000 50077000 51479000 51479000','{"time":51479000,"score":25406,"lines":40,"pieces":107,"attack":69,"sent":69,"received":0,"dug":0,"tetrises":4,"best_combo":1,"counts":{"keys":363,"holds":38,"judged":89,"faults":0,"best_back_to_back":13,"drought":4,"longest_drought":11,"burn":18,"kinds":[15,15,16,15,15,15,16],"transition":null,"splits":[15998000,28431000,42146000,51479000]}}');
CREATE TABLE options (
        owner TEXT NOT NULL, mode TEXT NOT NULL, name TEXT NOT NULL, value INTEGER NOT NULL,
        PRIMARY KEY (owner, mode, name)
    );
INSERT INTO "options" VALUES('','sprint','lines',20);
CREATE TABLE players (
        owner TEXT PRIMARY KEY, name TEXT NOT NULL, folded_name TEXT NOT NULL UNIQUE,
        settings TEXT NOT NULL
    );
INSERT INTO "players" VALUES('SHA256:key','ann','ann','[handling]
das_ms = 100
');
CREATE TABLE positions (
        owner TEXT NOT NULL, name TEXT NOT NULL, fumen TEXT NOT NULL, saved_at INTEGER NOT NULL,
        PRIMARY KEY (owner, name)
    );
INSERT INTO "positions" VALUES('','My well','v115@9gF8DeF8DeF8DeF8NeAgH',1798279178);
CREATE TABLE replays (id INTEGER PRIMARY KEY REFERENCES games, text TEXT NOT NULL);
INSERT INTO "replays" VALUES(1,'tetris-tui replay
format 1
rules 1
mode sprint
seed 7
options lines=40
player ann
result goal microseconds=51479000 score=25406 lines=40 pieces=107 attack=69
moves 496s 321c 107L 106s 206R 68D 68l 68s 284z 94l 94s 326R 109l 108s
moves 284x 94L 94s 515s 266R 89l 88s 243z 81l 81l 81s 246x 82L 82s
moves 190x 64x 63R 63l 63s 258x 86x 85s 321x 107R 106s 315l 105l 104s
moves 189c 62R 63D 63z 62s 318r 106r 105s 264c 88L 87s 231c 77x 77D
moves 77x 77s 225x 74r 75r 74s 387c 128s 246c 82l 82s 295L 98x 98s
moves 233x 78R 77D 78x 77s 249c 82r 83r 82s 347R 115s 253c 84x 84R
moves 84s 281R 93l 93s 390c 130s 358l 119s 289r 96r 96s 324R 108l 107s
moves 284L 94x 94s 309x 103L 103s 344r 114s 252l 84l 84s 318z 106R 105s
moves 543s 318R 106z 105s 221x 74x 73r 74r 73s 326l 109l 108s 246r 82r
moves 82s 231x 77x 77l 77l 77s 324x 108L 107s 275x 92L 91s 211c 70l
moves 70D 70l 70s 312x 104R 104s 312r 104r 104s 251c 83x 83r 83s 231c
moves 77z 77D 77z 77s 303c 101L 101s 227z 75D 76l 75s 284R 94l 94s
moves 258c 86x 86R 85s 243c 81x 81r 81s 237x 78x 79L 78s 306x 102L
moves 102s 300l 100l 100s 351z 116s 267c 89l 89l 89s 324R 108l 107s 205c
moves 68x 68x 68R 68s 203c 67x 68D 67x 67s 251c 83r 83r 83s 333L
moves 110s 218c 72z 72R 72s 292r 97r 97s 231c 77z 77D 77z 77s 261c
moves 87l 86s 405r 134s 174c 58x 58R 58l 57s 287c 95R 95s 255L 85D
moves 85x 85s 213x 70r 71r 70s 304L 101s 246c 82x 82s 289x 96R 96s
moves 255R 85x 84s 220c 73r 73r 73s 281c 93r 93s 215c 71r 72r 71s
moves 312c 104R 104s 261x 87L 86s 225z 75l 75D 75z 74s 253c 84r 84r
moves 84s 308c 102s 401R 133s 223z 75l 74D 74z 74s 239z 79l 80l 79s
moves 255x 85L 84s 269x 90r 89s 203x 67R 68D 67z 67s 408R 135s 318R
moves 106s 397L 132s 275x 92L 91s 201z 66l 67D 67z 66s 241c 80z 80l
moves 80s 197c 65z 66l 65D 66l 65s 322R 107s 211c 70R 70z 70l 70s
moves 220c 73x 73r 73s 213z 70D 71z 70s 287c 95R 95s 213z 70D 71z
moves 70s 230c 76x 76L 76s 287L 95x 95s 201c 66z 67D 67z 66s
check 6f6d2b52
');
CREATE TABLE "saves" (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        owner TEXT NOT NULL, mode TEXT NOT NULL, category TEXT NOT NULL, fair INTEGER NOT NULL,
        time INTEGER NOT NULL, score INTEGER NOT NULL, lines INTEGER NOT NULL, text TEXT NOT NULL
    , fumen TEXT NOT NULL DEFAULT '', page INTEGER NOT NULL DEFAULT 0);
INSERT INTO "saves" VALUES(1,'','marathon','level=1 endless=0 fixed_level=0',1,4303000,280,0,'tetris-tui replay
format 1
rules 1
mode marathon
seed 3
options level=1 endless=0 fixed_level=0
player ann
result unfinished microseconds=4303000 score=280 lines=0 pieces=8 attack=0
moves 384R 128s 284r 95r 94s 251c 83l 83l 83s 360x 120L 120s 309c 103l
moves 103l 102s 251c 83r 83r 83s 393R 130s 347x 116R 115s
check 32b95983
','',0);
INSERT INTO "saves" VALUES(2,'','marathon','level=1 endless=0 fixed_level=0',0,4303000,280,0,'tetris-tui replay
format 1
rules 1
mode marathon
seed 3
options level=1 endless=0 fixed_level=0
player ann
result unfinished microseconds=4303000 score=280 lines=0 pieces=8 attack=0
moves 384R 128s 284r 95r 94s 251c 83l 83l 83s 360x 120L 120s 309c 103l
moves 103l 102s 251c 83r 83r 83s 393R 130s 347x 116R 115s
check 32b95983
','',0);
INSERT INTO "saves" VALUES(3,'','practice','',0,1000,38,0,'tetris-tui replay
format 1
rules 1
mode practice
seed 1
queue JLSZTIO
player ann
result unfinished microseconds=1000 score=38 lines=0 pieces=1 attack=0
moves 1s
check 818d7ab5
','v115@vhGWSJSwBXmBUoBVhBZnBTpB',0);
CREATE TABLE totals (
        owner TEXT NOT NULL, mode TEXT NOT NULL, category TEXT NOT NULL, games INTEGER NOT NULL,
        goals INTEGER NOT NULL, time INTEGER NOT NULL, lines INTEGER NOT NULL,
        pieces INTEGER NOT NULL, PRIMARY KEY (owner, mode, category)
    );
INSERT INTO "totals" VALUES('','sprint','lines=40',1,1,51479000,40,107);
CREATE INDEX games_by_owner ON games (owner, id);
CREATE INDEX best_games ON games (mode, category, owner, merit DESC) WHERE merit IS NOT NULL;
CREATE INDEX ranked_games ON games (owner, mode, category, id) WHERE merit IS NOT NULL;
CREATE INDEX saves_by_owner ON saves (owner, id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('games',1);
INSERT INTO "sqlite_sequence" VALUES('saves',3);
COMMIT;
PRAGMA user_version = 4;
