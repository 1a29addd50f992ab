BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0001');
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
	last_rules_digest TEXT, 
	CONSTRAINT characters_xp_not_negative CHECK (xp >= 0), 
	FOREIGN KEY(server_id, game_digest) REFERENCES game_versions (server_id, digest), 
	FOREIGN KEY(server_id, last_rules_digest) REFERENCES game_versions (server_id, digest), 
	FOREIGN KEY(server_id) REFERENCES servers (id) ON DELETE CASCADE
);
INSERT INTO "characters" VALUES(1,$SERVER,$ALICE,'alice','Ada','ada','draft',0,0,'rainwall','272a0c552276f107c0d8c43ad5503f89','{}','{"aptitude":7,"charisma":6,"dexterity":6,"perception":5,"fortitude":5,"strength":4}',0,0,'{}','{}','{}',0,$CHANNEL,1456074443980800027,1456074443980800029,NULL,NULL,NULL,'[]','','','{"page":1,"may_change_game":true,"focus":null,"quick_set":[10,8,6,3,3,3],"placed":["strength","charisma"],"history":[{"page":1,"choices":{},"scores":{"aptitude":1,"charisma":1,"dexterity":1,"perception":1,"fortitude":1,"strength":1}}],"typed":"","rule_changes":[],"gm_note":""}',NULL);
INSERT INTO "characters" VALUES(2,$SERVER,$ALICE,'alice','Bea','bea','draft',0,0,'aptitude-scale','8a9ea78c11bb8667bf957765e038f048','{}','{"strength":3,"strength_scale":3,"endurance":3,"endurance_scale":3,"dexterity":3,"dexterity_scale":3,"reflexes":3,"reflexes_scale":3,"intelligence":3,"intelligence_scale":3,"perception":3,"perception_scale":3,"willpower":3,"willpower_scale":3,"wisdom":3,"wisdom_scale":3,"charisma":3,"charisma_scale":3,"manipulation":3,"manipulation_scale":3}',0,0,'{}','{}','{}',0,$CHANNEL,1456074443980800038,1456074443980800040,NULL,NULL,NULL,'[]','','','{"page":-1,"may_change_game":true,"focus":null,"quick_set":[],"placed":[],"history":[],"typed":"","rule_changes":[],"gm_note":""}',NULL);
INSERT INTO "characters" VALUES(3,$SERVER,$ALICE,'alice','Cy','cy','draft',0,0,'rainwall','272a0c552276f107c0d8c43ad5503f89','{"archetype":"medic"}','{"aptitude":7,"charisma":5,"dexterity":6,"perception":5,"fortitude":6,"strength":3}',0,0,'{}','{}','{}',0,$CHANNEL,1456074443980800043,1456074443980800045,NULL,NULL,NULL,'[]','','','{"page":1,"may_change_game":true,"focus":null,"quick_set":[],"placed":[],"history":[{"page":0,"choices":{"archetype":null},"scores":{"aptitude":1,"charisma":1,"dexterity":1,"perception":1,"fortitude":1,"strength":1}},{"page":1,"choices":{},"scores":{"strength":4}}],"typed":"str 3","rule_changes":[],"gm_note":""}',NULL);
INSERT INTO "characters" VALUES(4,$SERVER,$ALICE,'alice','Di','di','draft',0,0,'rainwall','272a0c552276f107c0d8c43ad5503f89','{"archetype":"medic"}','{"aptitude":7,"charisma":5,"dexterity":6,"perception":5,"fortitude":6,"strength":4}',0,0,'{}','{}','{}',0,$CHANNEL,1456074443980800052,1456074443980800054,NULL,NULL,NULL,'[]','','','{"page":2,"may_change_game":true,"focus":null,"quick_set":[],"placed":[],"history":[{"page":0,"choices":{"archetype":null},"scores":{"aptitude":1,"charisma":1,"dexterity":1,"perception":1,"fortitude":1,"strength":1}}],"typed":"","rule_changes":[],"gm_note":""}',NULL);
INSERT INTO "characters" VALUES(5,$SERVER,$BOB,'bob','Mira','mira','active',0,1,'rainwall','272a0c552276f107c0d8c43ad5503f89','{"archetype":"medic"}','{"aptitude":7,"charisma":5,"dexterity":6,"perception":5,"fortitude":6,"strength":4}',0,0,'{}','{}','{}',0,$CHANNEL,1456074443980800058,1456074443980800060,1798881062,NULL,NULL,'[]','','',NULL,NULL);
CREATE TABLE game_versions (
	server_id BIGINT NOT NULL, 
	digest TEXT NOT NULL, 
	definition TEXT NOT NULL, 
	source TEXT, 
	PRIMARY KEY (server_id, digest), 
	FOREIGN KEY(server_id) REFERENCES servers (id) ON DELETE CASCADE
);
INSERT INTO "game_versions" VALUES($SERVER,'272a0c552276f107c0d8c43ad5503f89','{"format":1,"id":"rainwall","name":"Rainwall","description":"Six Traits, pools of ten-sided dice, and a pre-made character for each Archetype.","credit":"Rainwall belongs to its authors (rainwallrpg.com). Charsmith is not affiliated with them.","starting_xp":0,"derived_follow_upgrades":true,"house_rules":["budget","range","starting_xp","prices","caps","options","derived_follow_upgrades","doubled_skill"],"steps":[{"name":"Archetype","id":"archetype","kind":"choice","description":"Each comes with pre-made scores, which you are free to change, and an XP discount.","optional":true,"options":[{"name":"Medic","id":"medic","description":"","allowed":true,"budgets":{},"free_scale_ups":{},"scores":{"aptitude":"7","charisma":"5","dexterity":"6","perception":"5","fortitude":"6","strength":"4"},"discounts":{"mental_resilience":1000,"life_points":1000}},{"name":"Charmer","id":"charmer","description":"","allowed":true,"budgets":{},"free_scale_ups":{},"scores":{"aptitude":"6","charisma":"7","dexterity":"4","perception":"6","fortitude":"5","strength":"5"},"discounts":{"toxin_resistance":1000}},{"name":"Outlaw","id":"outlaw","description":"","allowed":true,"budgets":{},"free_scale_ups":{},"scores":{"aptitude":"5","charisma":"6","dexterity":"7","perception":"6","fortitude":"4","strength":"5"},"discounts":{"reflex":1000}},{"name":"Hunter","id":"hunter","description":"","allowed":true,"budgets":{},"free_scale_ups":{},"scores":{"aptitude":"4","charisma":"6","dexterity":"5","perception":"7","fortitude":"5","strength":"6"},"discounts":{"immunity":1000,"life_points":1200}},{"name":"Fixer","id":"fixer","description":"","allowed":true,"budgets":{},"free_scale_ups":{},"scores":{"aptitude":"6","charisma":"5","dexterity":"5","perception":"4","fortitude":"7","strength":"6"},"discounts":{"physical_resilience":1000}},{"name":"Merc","id":"merc","description":"","allowed":true,"budgets":{},"free_scale_ups":{},"scores":{"aptitude":"5","charisma":"4","dexterity":"6","perception":"5","fortitude":"6","strength":"7"},"discounts":{"speed":1000}}]},{"name":"Traits","id":"traits","description":"A Trait''s score is also the number of dice that you roll with it.","budget":33,"unit":null,"kind":"point_buy","stats":[{"name":"Aptitude","id":"aptitude","description":"intelligence","short":""},{"name":"Charisma","id":"charisma","description":"charm","short":""},{"name":"Dexterity","id":"dexterity","description":"coordination","short":""},{"name":"Perception","id":"perception","description":"the senses","short":""},{"name":"Fortitude","id":"fortitude","description":"tenacity and hardiness","short":""},{"name":"Strength","id":"strength","description":"physical power","short":""}],"min":1,"max":10,"start":null,"floor":1,"ceiling":10,"cost":1,"costs":{},"must_spend_all":true,"quick_sets":[{"scores":[10,10,10,1,1,1],"note":"Min-max; the game advises against it"},{"scores":[10,8,6,3,3,3],"note":""},{"scores":[9,7,5,4,4,4],"note":""},{"scores":[8,6,6,5,4,4],"note":""},{"scores":[7,6,6,5,5,4],"note":"The set that the pre-made Archetypes use"},{"scores":[6,6,6,5,5,5],"note":""}]}],"derived":[{"name":"Character Difficulty Rating","id":"character_difficulty_rating","description":"","short":"Difficulty","formula":"(aptitude + dexterity) / 2","signed":false},{"name":"Immunity","id":"immunity","description":"","short":"","formula":"perception + fortitude","signed":false},{"name":"Life Points","id":"life_points","description":"","short":"","formula":"mental_resilience + physical_resilience","signed":false},{"name":"Mental Resilience","id":"mental_resilience","description":"","short":"Mental Res.","formula":"aptitude + charisma","signed":false},{"name":"Reflex","id":"reflex","description":"","short":"","formula":"dexterity + perception","signed":false},{"name":"Physical Resilience","id":"physical_resilience","description":"","short":"Phys. Res.","formula":"fortitude + strength","signed":false},{"name":"Speed","id":"speed","description":"","short":"","formula":"dexterity + strength","signed":false},{"name":"Toxin Resistance","id":"toxin_resistance","description":"","short":"Toxin Res.","formula":"charisma + dexterity","signed":false}],"upgrades":[{"name":"Trait","id":"trait","stats":["traits"],"price":25000,"amount":1,"limit":2,"raises_scale":false},{"name":"Derived stat","id":"derived_stat","stats":["immunity","mental_resilience","reflex","physical_resilience","speed","toxin_resistance"],"price":1500,"amount":1,"limit":null,"raises_scale":false},{"name":"Life Points","id":"life_points","stats":["life_points"],"price":1500,"amount":5,"limit":null,"raises_scale":false}],"check":{"stats":["traits"],"sides":10,"typical":{"skill":5,"difficulty":3},"kind":"pool","max_difficulty":10,"critical":3,"fumble":{"from_skill":9,"count":2},"doubled_skill":false},"trackers":[{"stat":"life_points"}],"rulings":[{"name":"Derived stats after an upgrade","text":"The game gives only their starting values. They follow an upgraded Trait unless a house rule freezes them."},{"name":"XP at the start","text":"The game names no starting XP, so there is none unless a house rule grants some."},{"name":"Archetypes are optional","text":"A character needs no Archetype, and an Archetype''s scores are only a starting point."},{"name":"Bought points","text":"Character Difficulty Rating is not for sale. A bought point feeds no other formula: bought Resilience adds no Life Points."},{"name":"Running out of Life Points","text":"They stop at 0 and the character is marked as down. What follows is the GM''s call."}]}',NULL);
INSERT INTO "game_versions" VALUES($SERVER,'8a9ea78c11bb8667bf957765e038f048','{"format":1,"id":"aptitude-scale","name":"Aptitude & Scale","description":"Ten Attributes in five Groups, each written Aptitude/Scale. Your Priority Rank sets the budget.","credit":"","starting_xp":0,"derived_follow_upgrades":true,"house_rules":["budget","range","starting_xp","prices","caps","options"],"steps":[{"name":"Priority Rank","id":"priority","kind":"choice","description":"A higher Rank gives more Attribute Points (AP). Ask your GM which to take.","optional":false,"options":[{"name":"Rank 0","id":"0","description":"","allowed":true,"budgets":{"attributes":25},"free_scale_ups":{},"scores":{},"discounts":{}},{"name":"Rank 1","id":"1","description":"","allowed":true,"budgets":{"attributes":35},"free_scale_ups":{},"scores":{},"discounts":{}},{"name":"Rank 2","id":"2","description":"","allowed":true,"budgets":{"attributes":45},"free_scale_ups":{},"scores":{},"discounts":{}},{"name":"Rank 3","id":"3","description":"","allowed":true,"budgets":{"attributes":50},"free_scale_ups":{"attributes":1},"scores":{},"discounts":{}},{"name":"Rank 4","id":"4","description":"","allowed":true,"budgets":{"attributes":55},"free_scale_ups":{"attributes":2},"scores":{},"discounts":{}}]},{"name":"Attributes","id":"attributes","description":"Each is written Aptitude/Scale. A higher Scale allows a higher Aptitude.","budget":null,"unit":"AP","kind":"scaled","groups":[{"name":"Body","id":"body","description":"","short":"","stats":[{"name":"Strength","id":"strength","description":"","short":""},{"name":"Endurance","id":"endurance","description":"","short":""}]},{"name":"Agility","id":"agility","description":"","short":"","stats":[{"name":"Dexterity","id":"dexterity","description":"","short":""},{"name":"Reflexes","id":"reflexes","description":"","short":""}]},{"name":"Mind","id":"mind","description":"","short":"","stats":[{"name":"Intelligence","id":"intelligence","description":"","short":""},{"name":"Perception","id":"perception","description":"","short":""}]},{"name":"Spirit","id":"spirit","description":"","short":"","stats":[{"name":"Willpower","id":"willpower","description":"","short":""},{"name":"Wisdom","id":"wisdom","description":"","short":""}]},{"name":"Social","id":"social","description":"","short":"","stats":[{"name":"Charisma","id":"charisma","description":"","short":""},{"name":"Manipulation","id":"manipulation","description":"","short":""}]}],"scales":[{"min":1,"max":4,"cost":0},{"min":2,"max":6,"cost":10},{"min":3,"max":8,"cost":15},{"min":6,"max":10,"cost":20},{"min":8,"max":10,"cost":25}],"start_aptitude":3,"start_scale":3,"scale_downs":1,"spare_xp":3}],"derived":[],"upgrades":[{"name":"Aptitude","id":"aptitude","stats":["attributes"],"price":3,"amount":1,"limit":null,"raises_scale":false},{"name":"Scale","id":"scale","stats":["attributes"],"price":{"3":45,"4":60,"5":75},"amount":1,"limit":null,"raises_scale":true}],"check":null,"trackers":[],"rulings":[{"name":"Scaling down","text":"Once per Attribute means one step, so Scale 1 cannot be reached at creation. Taking back a Scale-up is not scaling down."},{"name":"Unfinished builds","text":"While building, an Attribute may be outside its Scale''s limits and the build may be over budget. Both block Finish, and a move that mends them is always allowed."},{"name":"Free Scale-ups","text":"Each is the step from Scale 3 to 4 on a different Attribute, and applies by itself to the first ones raised. A build''s cost depends on its final scores alone."},{"name":"Unused Scale-ups","text":"An unused free Scale-up is a warning. It counts as an affordable Scale-up, as does going back from Scale 2 to 3, so points left beside one must still be spent."},{"name":"Selling Aptitude","text":"An Aptitude cannot be sold below where it starts."},{"name":"Who picks the Rank","text":"The player does. A house rule can narrow the choice."},{"name":"Where the XP prices come from","text":"The game gives none, so the standard prices use its one exchange rate, 3 XP per AP."}]}',NULL);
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
	own BOOLEAN NOT NULL, 
	FOREIGN KEY(character_id) REFERENCES characters (id) ON DELETE CASCADE, 
	FOREIGN KEY(server_id) REFERENCES servers (id) ON DELETE CASCADE
);
CREATE TABLE meta (
	"key" TEXT NOT NULL, 
	value TEXT NOT NULL, 
	PRIMARY KEY ("key")
);
INSERT INTO "meta" VALUES('commands:1456074443980800000','920f410407b5002c2f8925b83a38b2c484050dfbde7bb776714b94b3fd6391d3');
CREATE TABLE parties (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	server_id BIGINT NOT NULL, 
	name TEXT NOT NULL, 
	name_key TEXT NOT NULL, 
	FOREIGN KEY(server_id) REFERENCES servers (id) ON DELETE CASCADE
);
CREATE TABLE party_members (
	party_id BIGINT NOT NULL, 
	character_id BIGINT NOT NULL, 
	PRIMARY KEY (party_id, character_id), 
	FOREIGN KEY(character_id) REFERENCES characters (id) ON DELETE CASCADE, 
	FOREIGN KEY(party_id) REFERENCES parties (id) ON DELETE CASCADE
);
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
INSERT INTO "servers" VALUES($SERVER,NULL,NULL,0,0,NULL,'[]','{}','{}',NULL);
CREATE TABLE tickets (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	server_id BIGINT NOT NULL, 
	user_id BIGINT, 
	kind TEXT NOT NULL, 
	payload JSON NOT NULL, 
	FOREIGN KEY(server_id) REFERENCES servers (id) ON DELETE CASCADE
);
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
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('characters',5);
COMMIT;
