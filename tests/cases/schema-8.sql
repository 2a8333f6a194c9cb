BEGIN TRANSACTION;
CREATE TABLE attempts (
        owner TEXT NOT NULL, day TEXT NOT NULL, mode TEXT NOT NULL, category TEXT NOT NULL,
        tried INTEGER NOT NULL, reached INTEGER NOT NULL, PRIMARY KEY (owner, day, mode, category)
    );
INSERT INTO "attempts" VALUES('','2026-12-25','sprint','lines=40',3,0);
CREATE TABLE bans (owner TEXT PRIMARY KEY, banned_at INTEGER NOT NULL);
INSERT INTO "bans" VALUES('SHA256:other',1798285682);
CREATE TABLE bests (
        mode TEXT NOT NULL, category TEXT NOT NULL, is_guest INTEGER NOT NULL,
        holder TEXT NOT NULL, merit INTEGER NOT NULL, game INTEGER NOT NULL,
        PRIMARY KEY (mode, category, is_guest, holder)
    ) WITHOUT ROWID;
INSERT INTO "bests" VALUES('sprint','lines=40',0,'',-51479000,1);
CREATE TABLE drills (
        owner TEXT NOT NULL, mode TEXT NOT NULL, rules TEXT NOT NULL, item TEXT NOT NULL,
        tried INTEGER NOT NULL, passed INTEGER NOT NULL, total INTEGER NOT NULL, best INTEGER,
        recent TEXT NOT NULL, played_at INTEGER NOT NULL, PRIMARY KEY (owner, mode, rules, item)
    );
INSERT INTO "drills" VALUES('','opener','modern','DT Cannon',3,2,-16000000,-7000000,'011',1798279178);
CREATE TABLE duels (
        winner TEXT NOT NULL, loser TEXT NOT NULL, matches INTEGER NOT NULL,
        PRIMARY KEY (winner, loser)
    );
INSERT INTO "duels" VALUES('SHA256:key','SHA256:other',1);
CREATE TABLE game_reviews (
        owner TEXT NOT NULL, game TEXT NOT NULL, round INTEGER NOT NULL, side INTEGER NOT NULL,
        judge INTEGER NOT NULL, accuracy REAL, examples BLOB NOT NULL, key TEXT NOT NULL,
        verdicts TEXT NOT NULL, PRIMARY KEY (owner, game, round, side)
    );
INSERT INTO "game_reviews" VALUES('','36951daf43d1',0,0,0,91.5,X'789C8B8E0500011500B9','the key of a review','[]');
CREATE TABLE games (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        owner TEXT NOT NULL, name TEXT NOT NULL, mode TEXT NOT NULL, category TEXT NOT NULL,
        played_at INTEGER NOT NULL, outcome TEXT NOT NULL, time INTEGER NOT NULL,
        score INTEGER NOT NULL, lines INTEGER NOT NULL, pieces INTEGER NOT NULL,
        attack INTEGER NOT NULL, merit INTEGER, splits TEXT NOT NULL
    , figures TEXT, why_off_boards TEXT NOT NULL DEFAULT '');
INSERT INTO "games" VALUES(1,'','ann','sprint','lines=40',1798178711,'goal',51479000,25406,40,107,69,-51479000,'6187000 6187000 6187000 6187000 7150000 8657000 11064000 11064000 15998000 15998000 15998000 15998000 21023000 21023000 21023000 21023000 24051000 24051000 28431000 28431000 28431000 28431000 30453000 30453000 32855000 32855000 35220000 40177000 40177000 42146000 42146000 46388000 46388000 46869000 46869000 49176000 50077000 50077000 51479000 51479000','{"time":51479000,"score":25406,"lines":40,"pieces":107,"attack":69,"sent":69,"received":0,"dug":0,"tetrises":4,"best_combo":1,"counts":{"keys":363,"holds":38,"judged":89,"faults":0,"best_back_to_back":13,"drought":4,"longest_drought":11,"burn":18,"kinds":[15,15,16,15,15,15,16],"transition":null,"splits":[15998000,28431000,42146000,51479000]}}','');
CREATE TABLE imports (
        owner TEXT NOT NULL, fingerprint TEXT NOT NULL, batch INTEGER NOT NULL,
        played_at INTEGER NOT NULL, file_name TEXT NOT NULL, summary TEXT NOT NULL,
        examples BLOB NOT NULL, file BLOB NOT NULL, PRIMARY KEY (owner, fingerprint)
    );
INSERT INTO "imports" VALUES('','36951daf43d1',1798777114896595,1778287172,'match.ttrm','{"version":1,"title":"TETR.IO versus","names":["ann","bo"],"rounds":[[["ann",[1,5000000,4,0,0,5000000,4,0,4,0,1,0,0,1,0,0,0,1,0,0,0,0,0,0,0,0,0,0],null,"",[0,0,0,0,0,0,0,0,0,0]],["bo",[1,5000000,1,0,0,5000000,1,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,2,0,2],"gave up","",[0,0,0,0,0,0,0,0,0,0]]],[["bo",[1,5000000,1,0,0,5000000,1,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,2,0,2],"gave up","",[0,0,0,0,0,0,0,0,0,0]],["ann",[1,5000000,4,0,0,5000000,4,0,4,0,1,0,0,1,0,0,0,1,0,0,0,0,0,0,0,0,0,0],null,"",[0,0,0,0,0,0,0,0,0,0]]]],"continues_match":false,"sprint_time":null}',X'789CBD8FC10AC2300C865FA5E41C4A5BB7391F6145D8C55BE841B68A43B183EEFD31CD1045C4E3FEC31792403E4204798E710434BAB20D07E1749DB29AA73844B5A47453BC51390EE931660D582141DF7BEF3B0EF7A5D16B20201C01895A7401E9804668852E70097839DF734423ABB7DAD5BFB4EE43BB7B6957D3B7B62BDA5AAE36C2BDB065FED16EF8B195E1E61F176D7802A6C78249',X'789CED57C18ADB3010FD9545E72ED8719225B96E8F3D2D0B8586501469EC88389291E42C21F8DF3B92BBAD1BB66496D5A545B71969F43C7A1ACF632ECC42D7F2335BDF5D9835BD960ECDCDE6C27A0756F323A0CBB8D6ECD3DD34D4745E19EDA27D02EBD041BB5C61940390C14673CFB56C956E6298E4217C89CBDC5AB40AB4A4903F2D276BB4E6E194E335B4461CD0F7B6075C115C0B68D1AF79EB601870094EA07DCCF5C26A3BE65906207FEE62CE07384BF312F396DCF39802AE85ADA339C117A87DD873FDEEF57811807FA3CDAED0FAEE03580B5A667B6EE5676BBA1B684B4A6634AC2A296755998EB32A29675542CEE6EFE0EC4935FB1B179D9349A3801159A3C2916823822D88BCD15E6141A28D884564CD1ACF3D3C3E7EBD0147628D08B64C5B6D0FE4B646014BFA8F3E24ED6BD37B829653A861D84639737DEB470D73F814A3D52910E050E84494B13906A28441D82C83F034888FE4580BDC45D1632F4A6BB06C181398EAE6CEFC0BB2397D43D5C01F9CFF5AD71E2C1721FB37F71B6E777C3CCB8F3E6854F8BE7ABD111707159D62B8FA53DEF7EDEFC2E85AD963D21CA8ED9C280E09DB52AA222E27455CBC5DC45239E45683F0A1901179934B3997F27F50CAD73D39CF327996C9B34C9E65F22C9367993CCBFC7D96D96E43440462B362B6BC2F16F7C5EAB928D6D56A5DCDBEB1E10780FA1A69');
CREATE TABLE joined_keys (fingerprint TEXT PRIMARY KEY, owner TEXT NOT NULL);
INSERT INTO "joined_keys" VALUES('SHA256:second','SHA256:key');
CREATE TABLE mutes (owner TEXT NOT NULL, muted TEXT NOT NULL, PRIMARY KEY (owner, muted));
INSERT INTO "mutes" VALUES('SHA256:key','guests@192.0.2.1');
CREATE TABLE my_names (owner TEXT NOT NULL, name TEXT NOT NULL, PRIMARY KEY (owner, name));
INSERT INTO "my_names" VALUES('','ann');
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
INSERT INTO "players" VALUES('SHA256:other','bo','bo','');
CREATE TABLE positions (
        owner TEXT NOT NULL, name TEXT NOT NULL, fumen TEXT NOT NULL, saved_at INTEGER NOT NULL,
        PRIMARY KEY (owner, name)
    );
INSERT INTO "positions" VALUES('','My well','v115@9gF8DeF8DeF8DeF8NeAgH',1798279178);
CREATE TABLE puzzles (
        owner TEXT NOT NULL, text TEXT NOT NULL, box INTEGER NOT NULL, due_at INTEGER NOT NULL,
        PRIMARY KEY (owner, text)
    );
INSERT INTO "puzzles" VALUES('','{"rules":"modern","aim":"lines","board":["......Z...",".....ZZSS.",".JJ..ZSST.","LJJJZOOTT."],"hold":"T","queue":"OLOJTI","reason":"made a hole","played":[[4,3],[4,4],[5,3],[5,4]],"line":[["O",[[3,1],[3,2],[4,1],[4,2]]],["T",[[0,1],[0,2],[0,3],[1,2]]],["L",[[2,2],[2,3],[3,3],[4,3]]],["J",[[3,4],[4,4],[5,3],[5,4]]]],"level":1,"das":0,"chain":6,"streak":0,"incoming":0,"well":[]}',0,1700000000);
CREATE TABLE ratings (owner TEXT PRIMARY KEY, mu REAL NOT NULL, sigma REAL NOT NULL);
INSERT INTO "ratings" VALUES('SHA256:key',2.76353894931404973087e+01,8.06590141354368);
INSERT INTO "ratings" VALUES('SHA256:other',2.23646105068595026912e+01,8.06590141354368);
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
CREATE TABLE reviews (
        owner TEXT NOT NULL, key TEXT NOT NULL, verdicts TEXT NOT NULL, PRIMARY KEY (owner, key)
    );
INSERT INTO "reviews" VALUES('','78e3ee35370c3ff9bf744171f64b1dc5dab0636d5f0cd429216c2b871416fb9f','[[0,-3.49,0,0,"",[],false],[0,-3.88,0,0,"",[],false],[0,-6.9,0,0.0,"",[],false],[0,-3.96,0,0,"",[],false],[0,-1.94,0,0.0,"",[],false],[0,-2.88,0,0,"",[],false],[0,-1.9,0,0,"",[],false],[0,-1.0,0,0,"",[],false],[0,-3.0,0,0,"",[],false],[0,-2.4,0,0,"",[],false],[0,-2.7,0,0,"",[],false],[0,-2.6,4,0.0,"",[],false],[0,-3.14,0,0.0,"",[],false],[0,-2.84,0,0.0,"",[],false],[0,-3.04,0,0.0,"",[],false],[0,-7.46,1,0,"",[],false],[1,-4.02,5,0.35,"",[],false],[0,-3.14,0,0.0,"",[],false],[0,-4.02,0,0.0,"",[],false],[0,-2.74,0,0,"",[],false],[0,-2.74,0,0,"",[],false],[0,-3.44,0,0,"",[],false],[0,-2.0,0,0,"",[],false],[0,-4.09,0,0.0,"",[],false],[0,-1.5,0,0.0,"",[],false],[0,-2.0,0,0,"",[],false],[0,-1.6,5,0,"",[],false],[0,-2.54,0,0,"",[],false],[0,-0.8,0,0,"",[],false],[0,-1.74,0,0.0,"",[],false],[0,-1.5,0,0,"",[],false],[0,-1.3,0,0.0,"",[],false],[1,-0.4,0,0.3,"",[],false],[0,-1.8,1,0.0,"",[],false],[1,-3.0,0,1.25,"",[],false],[0,-2.1,0,0,"",[],false],[0,-2.2,5,0,"",[],false],[0,-1.4,0,0.0,"",[],false],[0,-2.34,0,0,"",[],false],[0,-3.28,0,0,"",[],false],[0,-2.34,0,0,"",[],false],[0,-1.84,0,0,"",[],false],[0,-1.74,0,0.0,"",[],false],[0,-6.11,1,0.0,"",[],false],[0,-2.74,1,0,"",[],false],[0,-1.34,1,0.0,"",[],false],[0,-2.68,1,0.0,"",[],false],[0,-1.4,0,0,"",[],false],[0,-1.6,0,0.0,"",[],false],[0,-1.2,5,0,"",[],false],[0,-1.7,0,0.0,"",[],false],[0,-2.84,0,0.0,"",[],false],[0,-2.84,0,0.0,"",[],false],[0,-3.58,0,0,"",[],false],[0,-2.68,0,0,"",[],false],[0,-1.8,0,0,"",[],false],[0,-1.8,0,0,"",[],false],[0,-1.4,5,0.0,"",[],false],[1,-2.2,0,0.5,"",[],false],[0,-3.34,0,0.0,"",[],false],[3,-11.22,0,6.88,"made a hole",[["O",1610809344,0],["T",549957148672,0],["L",15393431224320,0],["J",252219171318792192,0],["T",31526296903221248,0],["I",4323455642275676160,0]],true],[3,-23.7,0,5.64,"made a hole",[["T",4399657189376,0],["L",469770240,0],["O",13512448149553152,0],["T",147627997984228114432,0],["J",492615568982016,0],["I",64424509440,0]],true],[3,-29.06,0,4.81,"made a hole",[["T",4399657189376,0],["O",3298937536512,0],["T",147637002984459599872,0],["I",4504149450301440,0],["J",492615568982016,0],["L",288265573408702464,0]],true],[4,-41.07,0,8.46,"made a hole",[["J",1879179264,0],["T",549957148672,0],["I",281509340643840,0],["T",536969224,0],["L",295183947170511323136,0],["Z",1573248,0]],true],[4,-51.39,0,10.5,"made a hole",[["T",1879113728,0],["I",281509340643840,0],["L",19809459365649029194793877504,0],["Z",105578886070272,0],["S",18020996116119552,0],["T",1099914297344,0]],true],[4,-77.19,0,11.61,"made a hole",[["I",281509340643840,0],["L",19809459365649029194793877504,0],["Z",98328,0],["S",18020996116119552,0],["T",1099914297344,0],["I",549822930945,0]],true],[2,-83.27,0,1.79,"stacked over a hole",[["L",162279091123396847163751444512768,0],["T",1879113728,0],["Z",864902234687668224,0],["T",713754525415701547178439903804457849427329024,0],["I",1298232690303909732883312788111360,0],["O",54049792598212608,0]],false],[4,-99.63,0,13.49,"made a hole",[["Z",805502976,0],["S",147628000183251369984,0],["T",19815503109303386802608930816,0],["I",158475670203113981064857518080,0],["T",713754525415701547178439903804457849427329024,0],["O",1729593363142803456,0]],true],[4,-100.0,0,11.62,"made a hole",[["T",1879113728,0],["S",147628000183251369984,0],["T",19815503109303386802608930816,0],["I",281509340643840,0],["S",402677760,0],["J",2271788331934015616157279231934464,0]],true],[4,-100.0,0,7.0,"topped out",[["T",1879113728,0],["I",158475670203113981064857518080,0],["O",54049792598212608,0],["T",549957148672,0],["J",152457134204546710958575054585914401488896,0],["L",162279091123396847163751444512768,0]],true]]');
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
CREATE TABLE summaries (
        owner TEXT NOT NULL, game INTEGER NOT NULL, summary TEXT NOT NULL, examples BLOB NOT NULL,
        PRIMARY KEY (owner, game)
    );
INSERT INTO "summaries" VALUES('',1,'{"version":1,"title":"tetris-tui sprint","names":["ann"],"rounds":[],"continues_match":false,"sprint_time":51479000}',X'789C8B8E0500011500B9');
CREATE TABLE totals (
        owner TEXT NOT NULL, mode TEXT NOT NULL, category TEXT NOT NULL, games INTEGER NOT NULL,
        goals INTEGER NOT NULL, time INTEGER NOT NULL, lines INTEGER NOT NULL,
        pieces INTEGER NOT NULL, PRIMARY KEY (owner, mode, category)
    );
INSERT INTO "totals" VALUES('','sprint','lines=40',1,1,51479000,40,107);
CREATE TABLE visits (owner TEXT NOT NULL, name TEXT NOT NULL, address TEXT NOT NULL);
CREATE INDEX games_by_owner ON games (owner, id);
CREATE INDEX best_games ON games (mode, category, owner, merit DESC) WHERE merit IS NOT NULL;
CREATE INDEX ranked_games ON games (owner, mode, category, id) WHERE merit IS NOT NULL;
CREATE INDEX saves_by_owner ON saves (owner, id);
CREATE INDEX best_first ON bests (mode, category, is_guest, merit DESC, game);
CREATE INDEX duels_by_loser ON duels (loser);
CREATE INDEX game_reviews_by_key ON game_reviews (owner, key)
    ;
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('games',1);
INSERT INTO "sqlite_sequence" VALUES('saves',3);
COMMIT;
PRAGMA user_version = 8;
