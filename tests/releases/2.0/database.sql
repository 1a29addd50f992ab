BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0008');
CREATE TABLE characters (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	server_id BIGINT NOT NULL, 
	owner_id BIGINT NOT NULL, 
	owner_name TEXT NOT NULL, 
	name TEXT NOT NULL, 
	name_key TEXT NOT NULL, 
	status TEXT NOT NULL, 
	npc BOOLEAN NOT NULL, 
	in_use BOOLEAN NOT NULL, 
	game_id TEXT NOT NULL, 
	game_digest TEXT NOT NULL, 
	choices JSON NOT NULL, 
	scores JSON NOT NULL, 
	xp BIGINT NOT NULL, 
	earned BIGINT NOT NULL, 
	bought JSON NOT NULL, 
	adjusted JSON NOT NULL, 
	damage JSON NOT NULL, 
	entries INTEGER NOT NULL, 
	channel_id BIGINT, 
	thread_id BIGINT, 
	panel_id BIGINT, 
	finished_at BIGINT, 
	deleted_at BIGINT, 
	restore_to TEXT, 
	import_notes JSON NOT NULL, 
	description TEXT NOT NULL, 
	notes TEXT NOT NULL, 
	draft JSON, 
	last_rules_digest TEXT, review_note TEXT DEFAULT '' NOT NULL, was_retired BOOLEAN DEFAULT 0 NOT NULL, texts JSON DEFAULT '{}' NOT NULL, own JSON DEFAULT '{}' NOT NULL, spent JSON DEFAULT '{}' NOT NULL, written JSON DEFAULT '{}' NOT NULL, counters JSON DEFAULT '{}' NOT NULL, inventory JSON DEFAULT '{}' NOT NULL, open_update JSON, update_waits BOOLEAN DEFAULT 0 NOT NULL, 
	CONSTRAINT characters_xp_not_negative CHECK (xp >= 0), 
	FOREIGN KEY(server_id, game_digest) REFERENCES game_versions (server_id, digest), 
	FOREIGN KEY(server_id, last_rules_digest) REFERENCES game_versions (server_id, digest), 
	FOREIGN KEY(server_id) REFERENCES servers (id) ON DELETE CASCADE
);
INSERT INTO "characters" VALUES(1,$SERVER,$ALICE,'alice','Kit','kit','active',0,1,'pilots','857c511c659bf949140b50f199db517c','{"frame":"scout"}','{"hull":2,"agility":1,"ace":1,"missile":3}',33,42,'{"ace":1,"top_gun":1,"hull":1,"talents/barrel roll":1}','{"talents/old hand":1}','{"structure":3}',7,$CHANNEL,NULL,NULL,1798718175,NULL,NULL,'[]','','Owes the quartermaster',NULL,'857c511c659bf949140b50f199db517c','',0,'{}','{}','{"licence":3}','{"talents/barrel roll":{"name":"Barrel roll","note":"","score":0,"linked":"agility"},"talents/old hand":{"name":"Old hand","note":"","score":0,"linked":"hull"}}','{"heat":2}','{"items":[{"name":"Missile","quantity":2,"note":""},{"name":"Credits","quantity":120,"note":"In a sock"}],"gear_received":{"Missile":3}}',NULL,0);
INSERT INTO "characters" VALUES(2,$SERVER,$BOB,'bob','Rook','rook','active',0,1,'pilots','857c511c659bf949140b50f199db517c','{"frame":"scout"}','{"hull":2,"agility":1,"ace":1,"missile":3}',2,2,'{}','{}','{}',1,$CHANNEL,1456074444047908895,1456074444047908897,1798718175,NULL,NULL,'[]','','',NULL,'857c511c659bf949140b50f199db517c','',0,'{}','{}','{}','{}','{}','{"items":[],"gear_received":{}}','{"digest":"9027d2880bc5bcfde4301a7378fe0e2a","answers":{"texts":{"callsign":"Magpie"}},"draft":{"page":"@review","may_change_game":false,"focus":null,"quick_set":[],"placed":[],"history":[{"page":"pilot","replaced":{"texts":{"callsign":null}},"game_id":null}],"typed":{},"rule_changes":[],"gm_note":"","numbered_pages":null,"number_in_hand":null,"refused_form":null,"version":2}}',1);
INSERT INTO "characters" VALUES(3,$SERVER,$ALICE,'alice','Wren','wren','draft',0,0,'pilots','9027d2880bc5bcfde4301a7378fe0e2a','{"frame":"bulwark"}','{"hull":0,"agility":0,"cooling":2}',0,0,'{}','{}','{}',0,$CHANNEL,1456074444047908907,1456074444047908909,NULL,NULL,NULL,'[]','','','{"page":"skills","may_change_game":true,"focus":null,"quick_set":[],"placed":[],"history":[{"page":"frame","replaced":{"choices":{"frame":null}},"game_id":null},{"page":"skills","replaced":{"scores":{"hull":null,"agility":null,"cooling":null}},"game_id":null}],"typed":{"skills":{"text":"1 0 2","accepted":true}},"rule_changes":[],"gm_note":"","numbered_pages":null,"number_in_hand":null,"refused_form":null,"version":2}',NULL,'',0,'{}','{}','{}','{}','{}','{"items":[],"gear_received":{}}',NULL,0);
CREATE TABLE counter_moves (
	ticket_id BIGINT NOT NULL, 
	character_id BIGINT NOT NULL, 
	counter TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	amount BIGINT NOT NULL, 
	maximum BIGINT, 
	tally_before BIGINT NOT NULL, is_damage BOOLEAN DEFAULT 1 NOT NULL, 
	PRIMARY KEY (ticket_id, character_id, counter), 
	FOREIGN KEY(ticket_id) REFERENCES tickets (id) ON DELETE CASCADE, 
	FOREIGN KEY(character_id) REFERENCES characters (id) ON DELETE CASCADE
);
INSERT INTO "counter_moves" VALUES(5,1,'heat','setting',2,4,0,0);
INSERT INTO "counter_moves" VALUES(6,1,'structure','damage',3,16,0,1);
CREATE TABLE erasures (
	mark TEXT NOT NULL, 
	erased_at BIGINT NOT NULL, 
	PRIMARY KEY (mark)
);
CREATE TABLE game_versions (
	server_id BIGINT NOT NULL, 
	digest TEXT NOT NULL, 
	definition TEXT NOT NULL, 
	source TEXT, 
	PRIMARY KEY (server_id, digest), 
	FOREIGN KEY(server_id) REFERENCES servers (id) ON DELETE CASCADE
);
INSERT INTO "game_versions" VALUES($SERVER,'857c511c659bf949140b50f199db517c','{"format":2,"id":"pilots","name":"Iron Pilots","description":"","credit":"","starting_xp":2,"xp_name":"salvage","derived_follow_upgrades":true,"house_rules":["budget","range","starting_xp","prices","caps","options","derived_follow_upgrades","doubled_skill","costs","steps"],"steps":[{"name":"Frame","id":"frame","kind":"choice","description":"","optional":false,"options":[{"name":"Scout","id":"scout","description":"","allowed":true,"budgets":{},"free_scale_ups":{},"scores":{},"discounts":{},"adds":{"evasion":2}},{"name":"Bulwark","id":"bulwark","description":"","allowed":true,"budgets":{},"free_scale_ups":{},"scores":{},"discounts":{},"adds":{"hull":1}}]},{"name":"Skills","id":"skills","description":"","budget":3,"unit":null,"kind":"point_buy","stats":[{"name":"Hull","id":"hull","description":"","short":""},{"name":"Agility","id":"agility","description":"","short":""},{"name":"Cooling","id":"cooling","description":"","short":""}],"min":null,"max":2,"start":null,"floor":null,"ceiling":6,"cost":1,"costs":{},"must_spend_all":true,"quick_sets":[]},{"name":"Talents","id":"talents","description":"","budget":null,"unit":null,"pool":["licence"],"own":{"name":"Trick","example":null,"links":["skills"]},"kind":"list","entries":[{"name":"Ace","id":"ace","description":"","short":"","allowed":true},{"name":"Brawler","id":"brawler","description":"","short":"","allowed":true},{"name":"Top Gun","id":"top_gun","description":"","short":"","requires":[{"formula":"ace >= 2","message":"","in_play":true}],"allowed":true}],"groups":[],"max":3,"ceiling":null,"cost":1,"costs":{},"refund_limit":null,"must_spend_all":true,"gear":false},{"name":"Loadout","id":"loadout","description":"","budget":null,"unit":null,"kind":"list","entries":[{"name":"Missile","id":"missile","description":"","short":"","allowed":true},{"name":"Flare","id":"flare","description":"","short":"","allowed":true}],"groups":[],"max":5,"ceiling":null,"cost":1,"costs":{},"refund_limit":null,"must_spend_all":true,"gear":true},{"name":"Pilot","id":"pilot","kind":"text","description":"","optional":true,"fields":[{"name":"Callsign","id":"callsign","description":"","example":"","required":false,"editable":true,"at_creation":true,"long":false,"when":null}]}],"pools":[{"name":"Licence","id":"licence","size":"2 + xp_earned / 10","unit":null,"when":null,"pays_for":null,"must_spend_all":false,"spare_xp":0,"lasting":true,"overflow":null}],"derived":[{"name":"Structure","id":"structure","description":"","short":"","formula":"10 + 2 * hull","signed":false},{"name":"Evasion","id":"evasion","description":"","short":"","formula":"8 + agility","signed":false}],"upgrades":[{"name":"Skill","id":"skill","stats":["skills"],"price":"3 * new_score","amount":1,"limit":null,"raises_scale":false},{"name":"Talent","id":"talent","stats":["talents"],"price":1,"amount":1,"limit":null,"raises_scale":false,"pool":["licence"]}],"check":null,"checks":[{"name":"Actions","id":"actions","kind":"sum","stats":["skills"],"two_stats":false,"derived":null,"dice":2,"sides":6,"explodes":false,"modifier":null,"at_or_under":null,"at_or_over":null,"difficulty":null,"max_difficulty":null,"advantage":false,"outcomes":[{"name":"Success","when":"margin >= 0","passes":true,"description":""},{"name":"Failure","when":null,"passes":false,"description":""}],"degree":null,"typical":null}],"trackers":[{"stat":"structure"}],"counters":[{"name":"Heat","id":"heat","description":"","max":"4 + cooling","start":0,"damage":null,"down":false,"reset_lowers":true,"gm_gives":false}],"rulings":[]}','format = 2
id = "pilots"
name = "Iron Pilots"
xp_name = "salvage"
starting_xp = 2

[[pools]]
name = "Licence"
size = "2 + xp_earned / 10"
lasting = true
must_spend_all = false

[[steps]]
kind = "choice"
name = "Frame"
options = [{ name = "Scout", adds = { evasion = 2 } }, { name = "Bulwark", adds = { hull = 1 } }]

[[steps]]
kind = "point_buy"
name = "Skills"
stats = ["Hull", "Agility", "Cooling"]
max = 2
ceiling = 6
budget = 3

[[steps]]
kind = "list"
name = "Talents"
pool = "licence"
max = 3
own = { name = "Trick", links = "skills" }
entries = ["Ace", "Brawler", { name = "Top Gun", requires = "ace >= 2" }]

[[steps]]
kind = "list"
name = "Loadout"
gear = true
max = 5
entries = ["Missile", "Flare"]

[[steps]]
kind = "text"
name = "Pilot"
optional = true
fields = ["Callsign"]

[[derived]]
name = "Structure"
formula = "10 + 2 * hull"

[[derived]]
name = "Evasion"
formula = "8 + agility"

[[trackers]]
stat = "structure"

[[counters]]
name = "Heat"
max = "4 + cooling"
start = 0

[[upgrades]]
name = "Skill"
stats = "skills"
price = "3 * new_score"

[[upgrades]]
name = "Talent"
stats = "talents"
price = 1
pool = "licence"

[[checks]]
name = "Actions"
kind = "sum"
stats = "skills"
dice = "2d6"
');
INSERT INTO "game_versions" VALUES($SERVER,'9027d2880bc5bcfde4301a7378fe0e2a','{"format":2,"id":"pilots","name":"Iron Pilots","description":"","credit":"","starting_xp":2,"xp_name":"salvage","derived_follow_upgrades":true,"house_rules":["budget","range","starting_xp","prices","caps","options","derived_follow_upgrades","doubled_skill","costs","steps"],"steps":[{"name":"Frame","id":"frame","kind":"choice","description":"","optional":false,"options":[{"name":"Scout","id":"scout","description":"","allowed":true,"budgets":{},"free_scale_ups":{},"scores":{},"discounts":{},"adds":{"evasion":2}},{"name":"Bulwark","id":"bulwark","description":"","allowed":true,"budgets":{},"free_scale_ups":{},"scores":{},"discounts":{},"adds":{"hull":1}}]},{"name":"Skills","id":"skills","description":"","budget":3,"unit":null,"kind":"point_buy","stats":[{"name":"Hull","id":"hull","description":"","short":""},{"name":"Agility","id":"agility","description":"","short":""},{"name":"Cooling","id":"cooling","description":"","short":""}],"min":null,"max":2,"start":null,"floor":null,"ceiling":6,"cost":1,"costs":{},"must_spend_all":true,"quick_sets":[]},{"name":"Talents","id":"talents","description":"","budget":null,"unit":null,"pool":["licence"],"own":{"name":"Trick","example":null,"links":["skills"]},"kind":"list","entries":[{"name":"Ace","id":"ace","description":"","short":"","allowed":true},{"name":"Brawler","id":"brawler","description":"","short":"","allowed":true},{"name":"Top Gun","id":"top_gun","description":"","short":"","requires":[{"formula":"ace >= 2","message":"","in_play":true}],"allowed":true}],"groups":[],"max":3,"ceiling":null,"cost":1,"costs":{},"refund_limit":null,"must_spend_all":true,"gear":false},{"name":"Loadout","id":"loadout","description":"","budget":null,"unit":null,"kind":"list","entries":[{"name":"Missile","id":"missile","description":"","short":"","allowed":true},{"name":"Flare","id":"flare","description":"","short":"","allowed":true}],"groups":[],"max":5,"ceiling":null,"cost":1,"costs":{},"refund_limit":null,"must_spend_all":true,"gear":true},{"name":"Pilot","id":"pilot","kind":"text","description":"","optional":true,"fields":[{"name":"Callsign","id":"callsign","description":"","example":"","required":false,"editable":true,"at_creation":true,"long":false,"when":null}]}],"pools":[{"name":"Licence","id":"licence","size":"2 + xp_earned / 10","unit":null,"when":null,"pays_for":null,"must_spend_all":false,"spare_xp":0,"lasting":true,"overflow":null}],"derived":[{"name":"Structure","id":"structure","description":"","short":"","formula":"10 + 2 * hull","signed":false},{"name":"Evasion","id":"evasion","description":"","short":"","formula":"8 + agility","signed":false}],"upgrades":[{"name":"Skill","id":"skill","stats":["skills"],"price":"2 * new_score","amount":1,"limit":null,"raises_scale":false},{"name":"Talent","id":"talent","stats":["talents"],"price":1,"amount":1,"limit":null,"raises_scale":false,"pool":["licence"]}],"check":null,"checks":[{"name":"Actions","id":"actions","kind":"sum","stats":["skills"],"two_stats":false,"derived":null,"dice":2,"sides":6,"explodes":false,"modifier":null,"at_or_under":null,"at_or_over":null,"difficulty":null,"max_difficulty":null,"advantage":false,"outcomes":[{"name":"Success","when":"margin >= 0","passes":true,"description":""},{"name":"Failure","when":null,"passes":false,"description":""}],"degree":null,"typical":null}],"trackers":[{"stat":"structure"}],"counters":[{"name":"Heat","id":"heat","description":"","max":"4 + cooling","start":0,"damage":null,"down":false,"reset_lowers":true,"gm_gives":false}],"rulings":[]}',NULL);
CREATE TABLE ledger (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	server_id BIGINT NOT NULL, 
	character_id BIGINT NOT NULL, 
	number INTEGER NOT NULL, 
	batch TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	xp BIGINT NOT NULL, 
	balance BIGINT NOT NULL, 
	stat TEXT, 
	points INTEGER NOT NULL, 
	reverses INTEGER, 
	reason TEXT NOT NULL, 
	made_at BIGINT, 
	by_id BIGINT, 
	by_name TEXT, 
	own BOOLEAN NOT NULL, for_player BOOLEAN DEFAULT 0 NOT NULL, party TEXT, channel_id BIGINT, pool TEXT, pool_points BIGINT DEFAULT '0' NOT NULL, written JSON, 
	FOREIGN KEY(character_id) REFERENCES characters (id) ON DELETE CASCADE, 
	FOREIGN KEY(server_id) REFERENCES servers (id) ON DELETE CASCADE
);
INSERT INTO "ledger" VALUES(1,$SERVER,1,1,'a2b2e07968e44ee00001','creation',2,2,NULL,0,NULL,'Starting XP',1798718175,$ALICE,'alice',0,0,NULL,NULL,NULL,0,NULL);
INSERT INTO "ledger" VALUES(2,$SERVER,2,1,'6b7d97e062cd4d200001','creation',2,2,NULL,0,NULL,'Starting XP',1798718175,$BOB,'bob',0,0,NULL,NULL,NULL,0,NULL);
INSERT INTO "ledger" VALUES(3,$SERVER,1,2,'dffa26642d6c4a158d49','award',40,42,NULL,0,NULL,'',1798718175,$GM,'gm',0,0,NULL,$CHANNEL,NULL,0,NULL);
INSERT INTO "ledger" VALUES(4,$SERVER,1,3,'43519dc6850a4a19b380','purchase',0,42,'ace',1,NULL,'',1798718176,$ALICE,'alice',0,0,NULL,NULL,'licence',1,NULL);
INSERT INTO "ledger" VALUES(5,$SERVER,1,4,'43519dc6850a4a19b380','purchase',0,42,'top_gun',1,NULL,'',1798718176,$ALICE,'alice',0,0,NULL,NULL,'licence',1,NULL);
INSERT INTO "ledger" VALUES(6,$SERVER,1,5,'43519dc6850a4a19b380','purchase',-9,33,'hull',1,NULL,'',1798718176,$ALICE,'alice',0,0,NULL,NULL,NULL,0,NULL);
INSERT INTO "ledger" VALUES(7,$SERVER,1,6,'f504207c8d18483c8161','purchase',0,33,'talents/barrel roll',1,NULL,'',1798718176,$ALICE,'alice',0,0,NULL,NULL,'licence',1,'{"name":"Barrel roll","note":"","score":0,"linked":"agility"}');
INSERT INTO "ledger" VALUES(8,$SERVER,1,7,'05260864beef4ca9bdca','adjustment',0,33,'talents/old hand',1,NULL,'The story',1798718177,$GM,'gm',0,0,NULL,NULL,NULL,0,'{"name":"Old hand","note":"","score":0,"linked":"hull"}');
CREATE TABLE meta (
	"key" TEXT NOT NULL, 
	value TEXT NOT NULL, 
	PRIMARY KEY ("key")
);
INSERT INTO "meta" VALUES('database_id','b6987c85');
INSERT INTO "meta" VALUES('commands:1456074443980800000','33ad2fa7085848b6e2ba8509b0ad03f29486619e78c48c8d508aba28fa24fe0d');
CREATE TABLE parties (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	server_id BIGINT NOT NULL, 
	name TEXT NOT NULL, 
	name_key TEXT NOT NULL, 
	FOREIGN KEY(server_id) REFERENCES servers (id) ON DELETE CASCADE
);
INSERT INTO "parties" VALUES(1,$SERVER,'Lance','lance');
CREATE TABLE party_members (
	party_id BIGINT NOT NULL, 
	character_id BIGINT NOT NULL, 
	PRIMARY KEY (party_id, character_id), 
	FOREIGN KEY(character_id) REFERENCES characters (id) ON DELETE CASCADE, 
	FOREIGN KEY(party_id) REFERENCES parties (id) ON DELETE CASCADE
);
INSERT INTO "party_members" VALUES(1,1);
INSERT INTO "party_members" VALUES(1,2);
CREATE TABLE servers (
	id BIGINT NOT NULL, 
	gm_role_id BIGINT, 
	log_channel_id BIGINT, 
	share_sheets BOOLEAN NOT NULL, 
	need_approval BOOLEAN NOT NULL, 
	default_game TEXT, 
	hidden_games JSON NOT NULL, 
	uploads JSON NOT NULL, 
	house_rules JSON NOT NULL, 
	removed_at BIGINT, 
	PRIMARY KEY (id)
);
INSERT INTO "servers" VALUES($SERVER,NULL,NULL,0,1,NULL,'[]','{"pilots":"857c511c659bf949140b50f199db517c"}','{"pilots":{"upgrade:skill.price":"2 * new_score"}}',NULL);
CREATE TABLE tickets (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	server_id BIGINT NOT NULL, 
	user_id BIGINT, 
	kind TEXT NOT NULL, 
	payload JSON NOT NULL, issued_at BIGINT, 
	FOREIGN KEY(server_id) REFERENCES servers (id) ON DELETE CASCADE
);
INSERT INTO "tickets" VALUES(5,$SERVER,NULL,'wounds','{"version":1,"party":false,"gm_only":false}',NULL);
INSERT INTO "tickets" VALUES(6,$SERVER,NULL,'wounds','{"version":1,"party":false,"gm_only":false}',NULL);
INSERT INTO "tickets" VALUES(7,$SERVER,$ALICE,'basket','{"version":1,"character":1,"wishes":[["agility",null]],"refused":null}',NULL);
CREATE UNIQUE INDEX parties_by_name ON parties (server_id, name_key);
CREATE INDEX tickets_by_server ON tickets (server_id);
CREATE INDEX tickets_by_user ON tickets (user_id, server_id);
CREATE INDEX characters_by_name ON characters (server_id, name_key);
CREATE INDEX characters_by_owner ON characters (owner_id, server_id, name_key);
CREATE INDEX characters_deleted ON characters (deleted_at) WHERE deleted_at IS NOT NULL;
CREATE INDEX ledger_by_author ON ledger (by_id, server_id);
CREATE INDEX ledger_by_batch ON ledger (server_id, batch);
CREATE UNIQUE INDEX ledger_in_order ON ledger (character_id, number);
CREATE UNIQUE INDEX ledger_reversed_once ON ledger (character_id, reverses);
CREATE INDEX party_members_by_character ON party_members (character_id);
CREATE INDEX ledger_by_age ON ledger (server_id, id);
CREATE INDEX counter_moves_in_order ON counter_moves (character_id, ticket_id);
CREATE INDEX characters_by_status ON characters (server_id, status, npc, name_key);
CREATE INDEX characters_by_update ON characters (server_id, update_waits, status, npc, name_key);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('tickets',7);
INSERT INTO "sqlite_sequence" VALUES('characters',3);
INSERT INTO "sqlite_sequence" VALUES('ledger',8);
INSERT INTO "sqlite_sequence" VALUES('parties',1);
COMMIT;
