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
INSERT INTO "characters" VALUES(1,$SERVER,$ALICE,'alice','Zoë O’Neil','zoe o''neil','active',0,0,'rainwall','272a0c552276f107c0d8c43ad5503f89','{"archetype":"medic"}','{"aptitude":7,"charisma":5,"dexterity":6,"perception":5,"fortitude":6,"strength":4}',35000,60000,'{"strength":1}','{}','{}',4,$CHANNEL,1456074443980800027,1456074443980800029,1700000000,NULL,NULL,'[]','','',NULL,NULL);
INSERT INTO "characters" VALUES(2,$SERVER,$BOB,'bob','Rook','rook','active',0,0,'rainwall','272a0c552276f107c0d8c43ad5503f89','{"archetype":"outlaw"}','{"aptitude":5,"charisma":6,"dexterity":7,"perception":6,"fortitude":4,"strength":5}',34500,60000,'{"strength":1}','{"charisma":-1}','{"life_points":3}',4,$CHANNEL,1456074443980800034,1456074443980800036,1700000000,NULL,NULL,'[]','','',NULL,NULL);
INSERT INTO "characters" VALUES(3,$SERVER,$ALICE,'alice','Brann','brann','active',0,0,'5e','17ce55927d9be62779221492e4fadf76','{}','{"strength":15,"dexterity":14,"constitution":13,"intelligence":12,"wisdom":10,"charisma":8}',0,0,'{}','{}','{}',0,$CHANNEL,1456074443980800041,1456074443980800043,1700000000,NULL,NULL,'[]','','',NULL,NULL);
INSERT INTO "characters" VALUES(4,$SERVER,$ALICE,'alice','Old Tom','old tom','retired',0,0,'rainwall','272a0c552276f107c0d8c43ad5503f89','{"archetype":"medic"}','{"aptitude":7,"charisma":5,"dexterity":6,"perception":5,"fortitude":6,"strength":4}',0,0,'{}','{}','{}',0,$CHANNEL,1456074443980800050,1456074443980800052,1700000000,NULL,NULL,'[]','','',NULL,NULL);
INSERT INTO "characters" VALUES(5,$SERVER,$BOB,'bob','Gone','gone','deleted',0,0,'rainwall','272a0c552276f107c0d8c43ad5503f89','{"archetype":"medic"}','{"aptitude":7,"charisma":5,"dexterity":6,"perception":5,"fortitude":6,"strength":4}',0,0,'{}','{}','{}',0,$CHANNEL,1456074443980800057,1456074443980800059,1700000000,1700000000,'active','[]','','',NULL,NULL);
INSERT INTO "characters" VALUES(6,$SERVER,$BOB,'bob','Мира','мира','draft',0,0,'rainwall','272a0c552276f107c0d8c43ad5503f89','{"archetype":"medic"}','{"aptitude":7,"charisma":5,"dexterity":6,"perception":5,"fortitude":6,"strength":4}',60000,60000,'{}','{}','{}',3,$CHANNEL,1456074443980800064,1456074443980800066,1700000000,NULL,NULL,'[]','','','{"page":2,"may_change_game":false,"focus":null,"quick_set":[],"placed":[],"history":[],"typed":"","rule_changes":[],"gm_note":""}',NULL);
INSERT INTO "characters" VALUES(7,$SERVER,$GM,'gm','Warden','warden','active',1,0,'rainwall','272a0c552276f107c0d8c43ad5503f89','{"archetype":"medic"}','{"aptitude":7,"charisma":5,"dexterity":6,"perception":5,"fortitude":6,"strength":4}',0,0,'{}','{}','{}',0,$CHANNEL,NULL,NULL,1700000000,NULL,NULL,'[]','','',NULL,NULL);
INSERT INTO "characters" VALUES(8,$SERVER,$ALICE,'alice','Guest','guest','pending',0,0,'rainwall','844fa07165eba6ab73c868028579e13d','{"archetype":"medic"}','{"aptitude":7,"charisma":5,"dexterity":6,"perception":5,"fortitude":6,"strength":4}',700,700,'{}','{}','{}',1,$CHANNEL,NULL,NULL,1700000000,NULL,NULL,'["The file brings 1 ledger line: 700 XP in hand and 700 earned.","Started with 0 XP; here it would be 100."]','','',NULL,'844fa07165eba6ab73c868028579e13d');
CREATE TABLE game_versions (
	server_id BIGINT NOT NULL, 
	digest TEXT NOT NULL, 
	definition TEXT NOT NULL, 
	source TEXT, 
	PRIMARY KEY (server_id, digest), 
	FOREIGN KEY(server_id) REFERENCES servers (id) ON DELETE CASCADE
);
INSERT INTO "game_versions" VALUES($SERVER,'272a0c552276f107c0d8c43ad5503f89','{"format":1,"id":"rainwall","name":"Rainwall","description":"Six Traits, pools of ten-sided dice, and a pre-made character for each Archetype.","credit":"Rainwall belongs to its authors (rainwallrpg.com). Charsmith is not affiliated with them.","starting_xp":0,"derived_follow_upgrades":true,"house_rules":["budget","range","starting_xp","prices","caps","options","derived_follow_upgrades","doubled_skill"],"steps":[{"name":"Archetype","id":"archetype","kind":"choice","description":"Each comes with pre-made scores, which you are free to change, and an XP discount.","optional":true,"options":[{"name":"Medic","id":"medic","description":"","allowed":true,"budgets":{},"free_scale_ups":{},"scores":{"aptitude":"7","charisma":"5","dexterity":"6","perception":"5","fortitude":"6","strength":"4"},"discounts":{"mental_resilience":1000,"life_points":1000}},{"name":"Charmer","id":"charmer","description":"","allowed":true,"budgets":{},"free_scale_ups":{},"scores":{"aptitude":"6","charisma":"7","dexterity":"4","perception":"6","fortitude":"5","strength":"5"},"discounts":{"toxin_resistance":1000}},{"name":"Outlaw","id":"outlaw","description":"","allowed":true,"budgets":{},"free_scale_ups":{},"scores":{"aptitude":"5","charisma":"6","dexterity":"7","perception":"6","fortitude":"4","strength":"5"},"discounts":{"reflex":1000}},{"name":"Hunter","id":"hunter","description":"","allowed":true,"budgets":{},"free_scale_ups":{},"scores":{"aptitude":"4","charisma":"6","dexterity":"5","perception":"7","fortitude":"5","strength":"6"},"discounts":{"immunity":1000,"life_points":1200}},{"name":"Fixer","id":"fixer","description":"","allowed":true,"budgets":{},"free_scale_ups":{},"scores":{"aptitude":"6","charisma":"5","dexterity":"5","perception":"4","fortitude":"7","strength":"6"},"discounts":{"physical_resilience":1000}},{"name":"Merc","id":"merc","description":"","allowed":true,"budgets":{},"free_scale_ups":{},"scores":{"aptitude":"5","charisma":"4","dexterity":"6","perception":"5","fortitude":"6","strength":"7"},"discounts":{"speed":1000}}]},{"name":"Traits","id":"traits","description":"A Trait''s score is also the number of dice that you roll with it.","budget":33,"unit":null,"kind":"point_buy","stats":[{"name":"Aptitude","id":"aptitude","description":"intelligence","short":""},{"name":"Charisma","id":"charisma","description":"charm","short":""},{"name":"Dexterity","id":"dexterity","description":"coordination","short":""},{"name":"Perception","id":"perception","description":"the senses","short":""},{"name":"Fortitude","id":"fortitude","description":"tenacity and hardiness","short":""},{"name":"Strength","id":"strength","description":"physical power","short":""}],"min":1,"max":10,"start":null,"floor":1,"ceiling":10,"cost":1,"costs":{},"must_spend_all":true,"quick_sets":[{"scores":[10,10,10,1,1,1],"note":"Min-max; the game advises against it"},{"scores":[10,8,6,3,3,3],"note":""},{"scores":[9,7,5,4,4,4],"note":""},{"scores":[8,6,6,5,4,4],"note":""},{"scores":[7,6,6,5,5,4],"note":"The set that the pre-made Archetypes use"},{"scores":[6,6,6,5,5,5],"note":""}]}],"derived":[{"name":"Character Difficulty Rating","id":"character_difficulty_rating","description":"","short":"Difficulty","formula":"(aptitude + dexterity) / 2","signed":false},{"name":"Immunity","id":"immunity","description":"","short":"","formula":"perception + fortitude","signed":false},{"name":"Life Points","id":"life_points","description":"","short":"","formula":"mental_resilience + physical_resilience","signed":false},{"name":"Mental Resilience","id":"mental_resilience","description":"","short":"Mental Res.","formula":"aptitude + charisma","signed":false},{"name":"Reflex","id":"reflex","description":"","short":"","formula":"dexterity + perception","signed":false},{"name":"Physical Resilience","id":"physical_resilience","description":"","short":"Phys. Res.","formula":"fortitude + strength","signed":false},{"name":"Speed","id":"speed","description":"","short":"","formula":"dexterity + strength","signed":false},{"name":"Toxin Resistance","id":"toxin_resistance","description":"","short":"Toxin Res.","formula":"charisma + dexterity","signed":false}],"upgrades":[{"name":"Trait","id":"trait","stats":["traits"],"price":25000,"amount":1,"limit":2,"raises_scale":false},{"name":"Derived stat","id":"derived_stat","stats":["immunity","mental_resilience","reflex","physical_resilience","speed","toxin_resistance"],"price":1500,"amount":1,"limit":null,"raises_scale":false},{"name":"Life Points","id":"life_points","stats":["life_points"],"price":1500,"amount":5,"limit":null,"raises_scale":false}],"check":{"stats":["traits"],"sides":10,"typical":{"skill":5,"difficulty":3},"kind":"pool","max_difficulty":10,"critical":3,"fumble":{"from_skill":9,"count":2},"doubled_skill":false},"trackers":[{"stat":"life_points"}],"rulings":[{"name":"Derived stats after an upgrade","text":"The game gives only their starting values. They follow an upgraded Trait unless a house rule freezes them."},{"name":"XP at the start","text":"The game names no starting XP, so there is none unless a house rule grants some."},{"name":"Archetypes are optional","text":"A character needs no Archetype, and an Archetype''s scores are only a starting point."},{"name":"Bought points","text":"Character Difficulty Rating is not for sale. A bought point feeds no other formula: bought Resilience adds no Life Points."},{"name":"Running out of Life Points","text":"They stop at 0 and the character is marked as down. What follows is the GM''s call."}]}',NULL);
INSERT INTO "game_versions" VALUES($SERVER,'17ce55927d9be62779221492e4fadf76','{"format":1,"id":"5e","name":"Fifth Edition","description":"The fifth-edition point buy: six abilities, their modifiers, and d20 checks.","credit":"This work includes material from the System Reference Document 5.2.1 (“SRD 5.2.1”) by Wizards of the Coast LLC, available at https://www.dndbeyond.com/srd. The SRD 5.2.1 is licensed under the Creative Commons Attribution 4.0 International License, available at https://creativecommons.org/licenses/by/4.0/legalcode.","starting_xp":0,"derived_follow_upgrades":true,"house_rules":["budget","range","starting_xp","caps"],"steps":[{"name":"Abilities","id":"abilities","description":"These are base scores. Your GM enters background increases afterwards with /character adjust.","budget":27,"unit":null,"kind":"point_buy","stats":[{"name":"Strength","id":"strength","description":"","short":""},{"name":"Dexterity","id":"dexterity","description":"","short":""},{"name":"Constitution","id":"constitution","description":"","short":""},{"name":"Intelligence","id":"intelligence","description":"","short":""},{"name":"Wisdom","id":"wisdom","description":"","short":""},{"name":"Charisma","id":"charisma","description":"","short":""}],"min":8,"max":15,"start":null,"floor":1,"ceiling":30,"cost":1,"costs":{"8":0,"9":1,"10":2,"11":3,"12":4,"13":5,"14":7,"15":9},"must_spend_all":false,"quick_sets":[{"scores":[15,14,13,12,10,8],"note":"The standard array"}]}],"derived":[{"name":"Strength Modifier","id":"strength_modifier","description":"","short":"Str mod","formula":"(strength - 10) / 2","signed":true},{"name":"Dexterity Modifier","id":"dexterity_modifier","description":"","short":"Dex mod","formula":"(dexterity - 10) / 2","signed":true},{"name":"Constitution Modifier","id":"constitution_modifier","description":"","short":"Con mod","formula":"(constitution - 10) / 2","signed":true},{"name":"Intelligence Modifier","id":"intelligence_modifier","description":"","short":"Int mod","formula":"(intelligence - 10) / 2","signed":true},{"name":"Wisdom Modifier","id":"wisdom_modifier","description":"","short":"Wis mod","formula":"(wisdom - 10) / 2","signed":true},{"name":"Charisma Modifier","id":"charisma_modifier","description":"","short":"Cha mod","formula":"(charisma - 10) / 2","signed":true}],"upgrades":[],"check":{"stats":["abilities"],"sides":20,"typical":null,"kind":"sum","dice":1,"modifier":"(score - 10) / 2"},"trackers":[],"rulings":[{"name":"Background increases","text":"The wizard builds base scores. A GM enters increases from a background or a level with /character adjust, and the modifiers follow."}]}',NULL);
INSERT INTO "game_versions" VALUES($SERVER,'844fa07165eba6ab73c868028579e13d','{"format":1,"id":"rainwall","name":"Rainwall","description":"Six Traits, pools of ten-sided dice, and a pre-made character for each Archetype.","credit":"Rainwall belongs to its authors (rainwallrpg.com). Charsmith is not affiliated with them.","starting_xp":100,"derived_follow_upgrades":true,"house_rules":["budget","range","starting_xp","prices","caps","options","derived_follow_upgrades","doubled_skill"],"steps":[{"name":"Archetype","id":"archetype","kind":"choice","description":"Each comes with pre-made scores, which you are free to change, and an XP discount.","optional":true,"options":[{"name":"Medic","id":"medic","description":"","allowed":true,"budgets":{},"free_scale_ups":{},"scores":{"aptitude":"7","charisma":"5","dexterity":"6","perception":"5","fortitude":"6","strength":"4"},"discounts":{"mental_resilience":1000,"life_points":1000}},{"name":"Charmer","id":"charmer","description":"","allowed":true,"budgets":{},"free_scale_ups":{},"scores":{"aptitude":"6","charisma":"7","dexterity":"4","perception":"6","fortitude":"5","strength":"5"},"discounts":{"toxin_resistance":1000}},{"name":"Outlaw","id":"outlaw","description":"","allowed":true,"budgets":{},"free_scale_ups":{},"scores":{"aptitude":"5","charisma":"6","dexterity":"7","perception":"6","fortitude":"4","strength":"5"},"discounts":{"reflex":1000}},{"name":"Hunter","id":"hunter","description":"","allowed":true,"budgets":{},"free_scale_ups":{},"scores":{"aptitude":"4","charisma":"6","dexterity":"5","perception":"7","fortitude":"5","strength":"6"},"discounts":{"immunity":1000,"life_points":1200}},{"name":"Fixer","id":"fixer","description":"","allowed":true,"budgets":{},"free_scale_ups":{},"scores":{"aptitude":"6","charisma":"5","dexterity":"5","perception":"4","fortitude":"7","strength":"6"},"discounts":{"physical_resilience":1000}},{"name":"Merc","id":"merc","description":"","allowed":true,"budgets":{},"free_scale_ups":{},"scores":{"aptitude":"5","charisma":"4","dexterity":"6","perception":"5","fortitude":"6","strength":"7"},"discounts":{"speed":1000}}]},{"name":"Traits","id":"traits","description":"A Trait''s score is also the number of dice that you roll with it.","budget":33,"unit":null,"kind":"point_buy","stats":[{"name":"Aptitude","id":"aptitude","description":"intelligence","short":""},{"name":"Charisma","id":"charisma","description":"charm","short":""},{"name":"Dexterity","id":"dexterity","description":"coordination","short":""},{"name":"Perception","id":"perception","description":"the senses","short":""},{"name":"Fortitude","id":"fortitude","description":"tenacity and hardiness","short":""},{"name":"Strength","id":"strength","description":"physical power","short":""}],"min":1,"max":10,"start":null,"floor":1,"ceiling":10,"cost":1,"costs":{},"must_spend_all":true,"quick_sets":[{"scores":[10,10,10,1,1,1],"note":"Min-max; the game advises against it"},{"scores":[10,8,6,3,3,3],"note":""},{"scores":[9,7,5,4,4,4],"note":""},{"scores":[8,6,6,5,4,4],"note":""},{"scores":[7,6,6,5,5,4],"note":"The set that the pre-made Archetypes use"},{"scores":[6,6,6,5,5,5],"note":""}]}],"derived":[{"name":"Character Difficulty Rating","id":"character_difficulty_rating","description":"","short":"Difficulty","formula":"(aptitude + dexterity) / 2","signed":false},{"name":"Immunity","id":"immunity","description":"","short":"","formula":"perception + fortitude","signed":false},{"name":"Life Points","id":"life_points","description":"","short":"","formula":"mental_resilience + physical_resilience","signed":false},{"name":"Mental Resilience","id":"mental_resilience","description":"","short":"Mental Res.","formula":"aptitude + charisma","signed":false},{"name":"Reflex","id":"reflex","description":"","short":"","formula":"dexterity + perception","signed":false},{"name":"Physical Resilience","id":"physical_resilience","description":"","short":"Phys. Res.","formula":"fortitude + strength","signed":false},{"name":"Speed","id":"speed","description":"","short":"","formula":"dexterity + strength","signed":false},{"name":"Toxin Resistance","id":"toxin_resistance","description":"","short":"Toxin Res.","formula":"charisma + dexterity","signed":false}],"upgrades":[{"name":"Trait","id":"trait","stats":["traits"],"price":25000,"amount":1,"limit":2,"raises_scale":false},{"name":"Derived stat","id":"derived_stat","stats":["immunity","mental_resilience","reflex","physical_resilience","speed","toxin_resistance"],"price":1500,"amount":1,"limit":null,"raises_scale":false},{"name":"Life Points","id":"life_points","stats":["life_points"],"price":1500,"amount":5,"limit":null,"raises_scale":false}],"check":{"stats":["traits"],"sides":10,"typical":{"skill":5,"difficulty":3},"kind":"pool","max_difficulty":10,"critical":3,"fumble":{"from_skill":9,"count":2},"doubled_skill":false},"trackers":[{"stat":"life_points"}],"rulings":[{"name":"Derived stats after an upgrade","text":"The game gives only their starting values. They follow an upgraded Trait unless a house rule freezes them."},{"name":"XP at the start","text":"The game names no starting XP, so there is none unless a house rule grants some."},{"name":"Archetypes are optional","text":"A character needs no Archetype, and an Archetype''s scores are only a starting point."},{"name":"Bought points","text":"Character Difficulty Rating is not for sale. A bought point feeds no other formula: bought Resilience adds no Life Points."},{"name":"Running out of Life Points","text":"They stop at 0 and the character is marked as down. What follows is the GM''s call."}]}',NULL);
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
INSERT INTO "ledger" VALUES(1,$SERVER,2,1,'1c3923696fc8452d9b03','award',60000,60000,NULL,0,NULL,'The bridge',1700000000,$GM,'gm',0);
INSERT INTO "ledger" VALUES(2,$SERVER,1,1,'1c3923696fc8452d9b03','award',60000,60000,NULL,0,NULL,'The bridge',1700000000,$GM,'gm',0);
INSERT INTO "ledger" VALUES(3,$SERVER,6,1,'1c3923696fc8452d9b03','award',60000,60000,NULL,0,NULL,'The bridge',1700000000,$GM,'gm',0);
INSERT INTO "ledger" VALUES(4,$SERVER,1,2,'40256b86bba44ad38e55','purchase',-25000,35000,'strength',1,NULL,'',1700000000,$ALICE,'alice',0);
INSERT INTO "ledger" VALUES(5,$SERVER,1,3,'15f81a2c34c549c88a9b','purchase',-25000,10000,'charisma',1,NULL,'',1700000000,$ALICE,'alice',0);
INSERT INTO "ledger" VALUES(6,$SERVER,1,4,'8616c500873a4be4b565','undo',25000,35000,'charisma',-1,3,'',1700000000,$GM,'gm',0);
INSERT INTO "ledger" VALUES(7,$SERVER,2,2,'858db5d39b06410bbb06','purchase',-25000,35000,'strength',1,NULL,'',1700000000,$BOB,'bob',0);
INSERT INTO "ledger" VALUES(8,$SERVER,2,3,'bfabda282bc441598bd5','spend',-500,34500,NULL,0,NULL,'Stealth',1700000000,$BOB,'bob',0);
INSERT INTO "ledger" VALUES(9,$SERVER,2,4,'9032190773fe45dc95d8','adjustment',0,34500,'charisma',-1,NULL,'A scar',1700000000,$GM,'gm',0);
INSERT INTO "ledger" VALUES(10,$SERVER,6,2,'44e80bf099944804a1be','purchase',-25000,35000,'strength',1,NULL,'',1700000000,$BOB,'bob',0);
INSERT INTO "ledger" VALUES(11,$SERVER,6,3,'c06e972cd0f141b38dda','undo',25000,60000,'strength',-1,2,'Refunded on reopening',1700000000,$GM,'gm',0);
INSERT INTO "ledger" VALUES(12,$SERVER,8,1,'04335284da8d441494e0','award',700,700,NULL,0,NULL,'',NULL,NULL,NULL,0);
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
INSERT INTO "parties" VALUES(1,$SERVER,'Night Shift','night shift');
CREATE TABLE party_members (
	party_id BIGINT NOT NULL, 
	character_id BIGINT NOT NULL, 
	PRIMARY KEY (party_id, character_id), 
	FOREIGN KEY(character_id) REFERENCES characters (id) ON DELETE CASCADE, 
	FOREIGN KEY(party_id) REFERENCES parties (id) ON DELETE CASCADE
);
INSERT INTO "party_members" VALUES(1,1);
INSERT INTO "party_members" VALUES(1,2);
INSERT INTO "party_members" VALUES(1,6);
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
INSERT INTO "servers" VALUES($SERVER,NULL,NULL,0,0,NULL,'[]','{}','{"rainwall":{"starting_xp":100}}',NULL);
CREATE TABLE tickets (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	server_id BIGINT NOT NULL, 
	user_id BIGINT, 
	kind TEXT NOT NULL, 
	payload JSON NOT NULL, 
	FOREIGN KEY(server_id) REFERENCES servers (id) ON DELETE CASCADE
);
INSERT INTO "tickets" VALUES(1,$SERVER,NULL,'wounds','{"party":false,"changes":[[2,"life_points",5]]}');
INSERT INTO "tickets" VALUES(2,$SERVER,NULL,'wounds','{"party":false,"changes":[[2,"life_points",-2]]}');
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
INSERT INTO "sqlite_sequence" VALUES('characters',8);
INSERT INTO "sqlite_sequence" VALUES('parties',1);
INSERT INTO "sqlite_sequence" VALUES('ledger',12);
INSERT INTO "sqlite_sequence" VALUES('tickets',2);
COMMIT;
