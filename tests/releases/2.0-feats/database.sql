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
INSERT INTO "characters" VALUES(1,$SERVER,$ALICE,'alice','Tav','tav','active',0,1,'5e','039bbbeb5b4a8419d2dfb277661d02e1','{"class":"fighter","background":"soldier","species":"human"}','{"strength":15,"dexterity":14,"constitution":13,"intelligence":12,"wisdom":10,"charisma":8,"strength_bonus":2,"constitution_bonus":1,"magic_initiate":1,"perception":1,"survival":1,"stealth":1}',48000,48000,'{"strength":2,"feats/grappler":1,"feats/alert":1}','{}','{}',5,$CHANNEL,NULL,NULL,1798890974,NULL,NULL,'[]','','',NULL,'039bbbeb5b4a8419d2dfb277661d02e1','',0,'{}','{}','{"ability_points":6}','{"feats/grappler":{"name":"Grappler","note":"From the book","score":0,"linked":null},"feats/alert":{"name":"Alert","note":"From the book","score":0,"linked":null}}','{}','{"items":[],"gear_received":{}}',NULL,0);
INSERT INTO "characters" VALUES(2,$SERVER,$ALICE,'alice','Odo','odo','active',0,0,'5e','039bbbeb5b4a8419d2dfb277661d02e1','{"class":"rogue","background":"own","species":"human"}','{"strength":15,"dexterity":14,"constitution":13,"intelligence":12,"wisdom":10,"charisma":8,"dexterity_bonus":2,"wisdom_bonus":1,"skilled":1,"stealth":2,"acrobatics":2,"deception":1,"perception":1,"arcana":1,"history":1,"nature":1,"medicine":1}',2700,2700,'{"alert":1,"religion":1,"survival":1,"dexterity":1}','{}','{}',5,$CHANNEL,NULL,NULL,1798890975,NULL,NULL,'[]','','',NULL,'039bbbeb5b4a8419d2dfb277661d02e1','',0,'{}','{}','{"origin_feat_slots":1,"any_skills":2,"ability_points":1}','{}','{}','{"items":[],"gear_received":{}}',NULL,0);
INSERT INTO "characters" VALUES(3,$SERVER,$ALICE,'alice','Ili','ili','active',0,0,'5e','039bbbeb5b4a8419d2dfb277661d02e1','{"class":"wizard","background":"sage","species":"elf"}','{"strength":15,"dexterity":14,"constitution":13,"intelligence":12,"wisdom":10,"charisma":8,"intelligence_bonus":2,"wisdom_bonus":1,"perception":1,"nature":1,"religion":1}',0,0,'{}','{}','{}',0,$CHANNEL,NULL,NULL,1798890976,NULL,NULL,'[]','','',NULL,'039bbbeb5b4a8419d2dfb277661d02e1','',0,'{}','{}','{}','{}','{}','{"items":[],"gear_received":{}}',NULL,0);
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
INSERT INTO "game_versions" VALUES($SERVER,'039bbbeb5b4a8419d2dfb277661d02e1','{"format":2,"id":"5e","name":"Fifth Edition","description":"The point buy and d20 checks. With a class: background, species, skills and levels.","credit":"This work includes material from the System Reference Document 5.2.1 (“SRD 5.2.1”) by Wizards of the Coast LLC, available at https://www.dndbeyond.com/srd. The SRD 5.2.1 is licensed under the Creative Commons Attribution 4.0 International License, available at https://creativecommons.org/licenses/by/4.0/legalcode.","starting_xp":0,"derived_follow_upgrades":true,"house_rules":["budget","range","starting_xp","caps","options","steps"],"steps":[{"name":"Abilities","id":"abilities","description":"These are base scores. If you choose a class next, your background raises some of them.","budget":27,"unit":null,"kind":"point_buy","stats":[{"name":"Strength","id":"strength","description":"","short":""},{"name":"Dexterity","id":"dexterity","description":"","short":""},{"name":"Constitution","id":"constitution","description":"","short":""},{"name":"Intelligence","id":"intelligence","description":"","short":""},{"name":"Wisdom","id":"wisdom","description":"","short":""},{"name":"Charisma","id":"charisma","description":"","short":""}],"min":8,"max":15,"start":null,"floor":1,"ceiling":30,"cost":1,"costs":{"8":0,"9":1,"10":2,"11":3,"12":4,"13":5,"14":7,"15":9},"must_spend_all":false,"quick_sets":[{"scores":[15,14,13,12,10,8],"note":"The standard array"}]},{"name":"Class","id":"class","kind":"choice","description":"A class brings in a background, a species, skills, saves, Hit Points and levels.","optional":true,"options":[{"name":"Barbarian","id":"barbarian","description":"Hit die d12; Strength and Constitution saves; 2 skills","allowed":true,"budgets":{},"free_scale_ups":{},"scores":{},"discounts":{},"adds":{"hit_die":12,"class_skills":2},"marks":{"class_save":["strength","constitution"],"class_skill":["animal_handling","athletics","intimidation","nature","perception","survival"]}},{"name":"Bard","id":"bard","description":"Hit die d8; Dexterity and Charisma saves; 3 skills","allowed":true,"budgets":{},"free_scale_ups":{},"scores":{},"discounts":{},"adds":{"hit_die":8,"class_skills":3,"expertise":"4 if level >= 9 else 2 if level >= 2 else 0"},"marks":{"class_save":["dexterity","charisma"],"class_skill":["skills"]}},{"name":"Cleric","id":"cleric","description":"Hit die d8; Wisdom and Charisma saves; 2 skills","allowed":true,"budgets":{},"free_scale_ups":{},"scores":{},"discounts":{},"adds":{"hit_die":8,"class_skills":2},"marks":{"class_save":["wisdom","charisma"],"class_skill":["history","insight","medicine","persuasion","religion"]}},{"name":"Druid","id":"druid","description":"Hit die d8; Intelligence and Wisdom saves; 2 skills","allowed":true,"budgets":{},"free_scale_ups":{},"scores":{},"discounts":{},"adds":{"hit_die":8,"class_skills":2},"marks":{"class_save":["intelligence","wisdom"],"class_skill":["animal_handling","arcana","insight","medicine","nature","perception","religion","survival"]}},{"name":"Fighter","id":"fighter","description":"Hit die d10; Strength and Constitution saves; 2 skills","allowed":true,"budgets":{},"free_scale_ups":{},"scores":{},"discounts":{},"adds":{"hit_die":10,"class_skills":2,"ability_points":"2 * (level >= 6) + 2 * (level >= 14)"},"marks":{"class_save":["strength","constitution"],"class_skill":["acrobatics","animal_handling","athletics","history","insight","intimidation","perception","persuasion","survival"]}},{"name":"Monk","id":"monk","description":"Hit die d8; Strength and Dexterity saves; 2 skills","allowed":true,"budgets":{},"free_scale_ups":{},"scores":{},"discounts":{},"adds":{"hit_die":8,"class_skills":2},"marks":{"class_save":["strength","dexterity"],"class_skill":["acrobatics","athletics","history","insight","religion","stealth"]}},{"name":"Paladin","id":"paladin","description":"Hit die d10; Wisdom and Charisma saves; 2 skills","allowed":true,"budgets":{},"free_scale_ups":{},"scores":{},"discounts":{},"adds":{"hit_die":10,"class_skills":2},"marks":{"class_save":["wisdom","charisma"],"class_skill":["athletics","insight","intimidation","medicine","persuasion","religion"]}},{"name":"Ranger","id":"ranger","description":"Hit die d10; Strength and Dexterity saves; 3 skills","allowed":true,"budgets":{},"free_scale_ups":{},"scores":{},"discounts":{},"adds":{"hit_die":10,"class_skills":3,"expertise":"3 if level >= 9 else 1 if level >= 2 else 0"},"marks":{"class_save":["strength","dexterity"],"class_skill":["animal_handling","athletics","insight","investigation","nature","perception","stealth","survival"]}},{"name":"Rogue","id":"rogue","description":"Hit die d8; Dexterity and Intelligence saves; 4 skills","allowed":true,"budgets":{},"free_scale_ups":{},"scores":{},"discounts":{},"adds":{"hit_die":8,"class_skills":4,"expertise":"4 if level >= 6 else 2","ability_points":"2 * (level >= 10)"},"marks":{"class_save":["dexterity","intelligence"],"class_skill":["acrobatics","athletics","deception","insight","intimidation","investigation","perception","persuasion","sleight_of_hand","stealth"]}},{"name":"Sorcerer","id":"sorcerer","description":"Hit die d6; Constitution and Charisma saves; 2 skills","allowed":true,"budgets":{},"free_scale_ups":{},"scores":{},"discounts":{},"adds":{"hit_die":6,"class_skills":2},"marks":{"class_save":["constitution","charisma"],"class_skill":["arcana","deception","insight","intimidation","persuasion","religion"]}},{"name":"Warlock","id":"warlock","description":"Hit die d8; Wisdom and Charisma saves; 2 skills","allowed":true,"budgets":{},"free_scale_ups":{},"scores":{},"discounts":{},"adds":{"hit_die":8,"class_skills":2},"marks":{"class_save":["wisdom","charisma"],"class_skill":["arcana","deception","history","intimidation","investigation","nature","religion"]}},{"name":"Wizard","id":"wizard","description":"Hit die d6; Intelligence and Wisdom saves; 2 skills","allowed":true,"budgets":{},"free_scale_ups":{},"scores":{},"discounts":{},"adds":{"hit_die":6,"class_skills":2,"expertise":"1 if level >= 2 else 0"},"marks":{"class_save":["intelligence","wisdom"],"class_skill":["arcana","history","insight","investigation","medicine","nature","religion"],"scholar":["arcana","history","investigation","medicine","nature","religion"]}}]},{"name":"Background","id":"background","when":"class","kind":"choice","description":"It gives two skills and a feat, and raises some abilities.","optional":false,"options":[{"name":"Acolyte","id":"acolyte","description":"Raises Intelligence, Wisdom or Charisma","allowed":true,"budgets":{},"free_scale_ups":{},"scores":{},"discounts":{},"adds":{"insight":1,"religion":1,"magic_initiate":1},"marks":{"background_ability":["intelligence_bonus","wisdom_bonus","charisma_bonus"]}},{"name":"Criminal","id":"criminal","description":"Raises Dexterity, Constitution or Intelligence","allowed":true,"budgets":{},"free_scale_ups":{},"scores":{},"discounts":{},"adds":{"sleight_of_hand":1,"stealth":1,"alert":1},"marks":{"background_ability":["dexterity_bonus","constitution_bonus","intelligence_bonus"]}},{"name":"Sage","id":"sage","description":"Raises Constitution, Intelligence or Wisdom","allowed":true,"budgets":{},"free_scale_ups":{},"scores":{},"discounts":{},"adds":{"arcana":1,"history":1,"magic_initiate":1},"marks":{"background_ability":["constitution_bonus","intelligence_bonus","wisdom_bonus"]}},{"name":"Soldier","id":"soldier","description":"Raises Strength, Dexterity or Constitution","allowed":true,"budgets":{},"free_scale_ups":{},"scores":{},"discounts":{},"adds":{"athletics":1,"intimidation":1,"savage_attacker":1},"marks":{"background_ability":["strength_bonus","dexterity_bonus","constitution_bonus"]}},{"name":"Your own","id":"own","description":"Any abilities, any two skills and any origin feat","allowed":true,"budgets":{},"free_scale_ups":{},"scores":{},"discounts":{},"adds":{"any_skills":2,"origin_feat_slots":1},"marks":{"background_ability":["background_increases"]}}]},{"name":"Background increases","id":"background_increases","when":"class","description":"Give +2 and +1, or +1 to three, among your background''s abilities.","budget":null,"unit":null,"arrays":[{"scores":[2,1],"when":null},{"scores":[1,1,1],"when":null}],"signed":true,"each_requires":[{"formula":"background_ability","message":"Your background does not raise this ability.","in_play":true}],"kind":"point_buy","stats":[{"name":"Strength Bonus","id":"strength_bonus","description":"","short":"","adds":{"strength":1}},{"name":"Dexterity Bonus","id":"dexterity_bonus","description":"","short":"","adds":{"dexterity":1}},{"name":"Constitution Bonus","id":"constitution_bonus","description":"","short":"","adds":{"constitution":1}},{"name":"Intelligence Bonus","id":"intelligence_bonus","description":"","short":"","adds":{"intelligence":1}},{"name":"Wisdom Bonus","id":"wisdom_bonus","description":"","short":"","adds":{"wisdom":1}},{"name":"Charisma Bonus","id":"charisma_bonus","description":"","short":"","adds":{"charisma":1}}],"min":0,"max":2,"start":null,"floor":null,"ceiling":null,"cost":1,"costs":{},"must_spend_all":true,"quick_sets":[]},{"name":"Species","id":"species","when":"class","kind":"choice","description":"","optional":false,"options":[{"name":"Dragonborn","id":"dragonborn","description":"","allowed":true,"budgets":{},"free_scale_ups":{},"scores":{},"discounts":{}},{"name":"Dwarf","id":"dwarf","description":"1 more Hit Point a level","allowed":true,"budgets":{},"free_scale_ups":{},"scores":{},"discounts":{}},{"name":"Elf","id":"elf","description":"One of Insight, Perception and Survival","allowed":true,"budgets":{},"free_scale_ups":{},"scores":{},"discounts":{},"marks":{"keen_senses":["insight","perception","survival"]}},{"name":"Gnome","id":"gnome","description":"","allowed":true,"budgets":{},"free_scale_ups":{},"scores":{},"discounts":{}},{"name":"Goliath","id":"goliath","description":"","allowed":true,"budgets":{},"free_scale_ups":{},"scores":{},"discounts":{},"adds":{"speed":5}},{"name":"Halfling","id":"halfling","description":"","allowed":true,"budgets":{},"free_scale_ups":{},"scores":{},"discounts":{}},{"name":"Human","id":"human","description":"","allowed":true,"budgets":{},"free_scale_ups":{},"scores":{},"discounts":{},"adds":{"any_skills":1,"origin_feat_slots":1}},{"name":"Orc","id":"orc","description":"","allowed":true,"budgets":{},"free_scale_ups":{},"scores":{},"discounts":{}},{"name":"Tiefling","id":"tiefling","description":"","allowed":true,"budgets":{},"free_scale_ups":{},"scores":{},"discounts":{}}]},{"name":"Origin feats","id":"origin_feats","when":"class","description":"","budget":null,"unit":null,"pool":["origin_feat_slots"],"kind":"list","entries":[{"name":"Alert","id":"alert","description":"Add your Proficiency Bonus to Initiative.","short":"","allowed":true},{"name":"Magic Initiate","id":"magic_initiate","description":"You know a little magic. Keep the spells in your notes.","short":"","allowed":true},{"name":"Savage Attacker","id":"savage_attacker","description":"Once a turn, roll a weapon''s damage twice and use either.","short":"","allowed":true},{"name":"Skilled","id":"skilled","description":"Up to 3 more skills, of any.","short":"","adds":{"any_skills":3},"allowed":true}],"groups":[],"max":1,"ceiling":null,"cost":1,"costs":{},"refund_limit":null,"must_spend_all":true,"gear":false},{"name":"Skills","id":"skills","when":"class","description":"Pick the skills that you are proficient in. Expertise doubles the bonus.","budget":null,"unit":null,"pool":["class_skills","elf_skill","any_skills","expertise"],"labels":{"1":"Proficient","2":"Expertise"},"max_total":2,"kind":"list","entries":[{"name":"Acrobatics","id":"acrobatics","description":"","short":"","linked":"dexterity","allowed":true},{"name":"Animal Handling","id":"animal_handling","description":"","short":"","linked":"wisdom","allowed":true},{"name":"Arcana","id":"arcana","description":"","short":"","linked":"intelligence","allowed":true},{"name":"Athletics","id":"athletics","description":"","short":"","linked":"strength","allowed":true},{"name":"Deception","id":"deception","description":"","short":"","linked":"charisma","allowed":true},{"name":"History","id":"history","description":"","short":"","linked":"intelligence","allowed":true},{"name":"Insight","id":"insight","description":"","short":"","linked":"wisdom","allowed":true},{"name":"Intimidation","id":"intimidation","description":"","short":"","linked":"charisma","allowed":true},{"name":"Investigation","id":"investigation","description":"","short":"","linked":"intelligence","allowed":true},{"name":"Medicine","id":"medicine","description":"","short":"","linked":"wisdom","allowed":true},{"name":"Nature","id":"nature","description":"","short":"","linked":"intelligence","allowed":true},{"name":"Perception","id":"perception","description":"","short":"","linked":"wisdom","allowed":true},{"name":"Performance","id":"performance","description":"","short":"","linked":"charisma","allowed":true},{"name":"Persuasion","id":"persuasion","description":"","short":"","linked":"charisma","allowed":true},{"name":"Religion","id":"religion","description":"","short":"","linked":"intelligence","allowed":true},{"name":"Sleight of Hand","id":"sleight_of_hand","description":"","short":"","linked":"dexterity","allowed":true},{"name":"Stealth","id":"stealth","description":"","short":"","linked":"dexterity","allowed":true},{"name":"Survival","id":"survival","description":"","short":"","linked":"wisdom","allowed":true}],"groups":[],"max":2,"ceiling":null,"cost":1,"costs":{},"refund_limit":null,"must_spend_all":true,"gear":false},{"name":"Feats","id":"feats","when":"class","description":"A feat takes the place of 2 ability points.","budget":null,"unit":null,"pool":["ability_points"],"own":{"cost":2,"name":"Feat","example":"Grappler","links":[]},"kind":"list","entries":[],"groups":[],"max":1,"ceiling":null,"cost":1,"costs":{},"refund_limit":null,"must_spend_all":true,"gear":false}],"pools":[{"name":"Class skills","id":"class_skills","size":0,"unit":null,"when":"class","pays_for":"class_skill and new_score = 1","must_spend_all":true,"spare_xp":0,"lasting":true,"overflow":null},{"name":"Elf skill","id":"elf_skill","size":1,"unit":null,"when":"elf","pays_for":"keen_senses and new_score = 1","must_spend_all":true,"spare_xp":0,"lasting":true,"overflow":null},{"name":"Any skills","id":"any_skills","size":0,"unit":null,"when":"human or own or skilled","pays_for":"new_score = 1","must_spend_all":true,"spare_xp":0,"lasting":true,"overflow":null},{"name":"Expertise","id":"expertise","size":0,"unit":null,"when":"bard or ranger or rogue or wizard","pays_for":"new_score = 2 and (scholar or not wizard)","must_spend_all":true,"spare_xp":0,"lasting":true,"overflow":null},{"name":"Origin feat slots","id":"origin_feat_slots","size":0,"unit":null,"when":"class","pays_for":null,"must_spend_all":true,"spare_xp":0,"lasting":true,"overflow":null},{"name":"Ability points","id":"ability_points","size":"2 * min(level / 4, 4)","unit":null,"when":"class","pays_for":null,"must_spend_all":true,"spare_xp":0,"lasting":true,"overflow":null}],"tables":[{"name":"Levels","id":"levels","rows":{"0":1,"300":2,"900":3,"2700":4,"6500":5,"14000":6,"23000":7,"34000":8,"48000":9,"64000":10,"85000":11,"100000":12,"120000":13,"140000":14,"165000":15,"195000":16,"225000":17,"265000":18,"305000":19,"355000":20}}],"derived":[{"name":"Strength Modifier","id":"strength_modifier","description":"","short":"Str mod","formula":"(strength - 10) / 2","signed":true},{"name":"Dexterity Modifier","id":"dexterity_modifier","description":"","short":"Dex mod","formula":"(dexterity - 10) / 2","signed":true},{"name":"Constitution Modifier","id":"constitution_modifier","description":"","short":"Con mod","formula":"(constitution - 10) / 2","signed":true},{"name":"Intelligence Modifier","id":"intelligence_modifier","description":"","short":"Int mod","formula":"(intelligence - 10) / 2","signed":true},{"name":"Wisdom Modifier","id":"wisdom_modifier","description":"","short":"Wis mod","formula":"(wisdom - 10) / 2","signed":true},{"name":"Charisma Modifier","id":"charisma_modifier","description":"","short":"Cha mod","formula":"(charisma - 10) / 2","signed":true},{"name":"Level","id":"level","description":"","short":"","formula":"levels[xp_earned]","signed":false,"when":"class","passes_on":true},{"name":"Proficiency Bonus","id":"proficiency_bonus","description":"","short":"Proficiency","formula":"2 + (level - 1) / 4","signed":true,"when":"class","passes_on":true},{"name":"Hit Die","id":"hit_die","description":"","short":"","formula":"0","signed":false,"when":"class"},{"name":"Hit Points","id":"hit_points","description":"","short":"","formula":"hit_die + (level - 1) * (hit_die / 2 + 1) + level * (constitution_modifier + dwarf)","signed":false,"when":"class"},{"name":"Initiative","id":"initiative","description":"","short":"","formula":"dexterity_modifier + alert * proficiency_bonus","signed":true,"when":"class"},{"name":"Speed","id":"speed","description":"","short":"","formula":"30","signed":false,"when":"class"},{"name":"Save","id":"save","description":"","short":"","formula":"(score - 10) / 2 + class_save * proficiency_bonus","signed":true,"when":"class","each":["abilities"]},{"name":"Modifier","id":"modifier","description":"","short":"","formula":"(linked - 10) / 2 + score * proficiency_bonus","signed":true,"each":["skills"]}],"upgrades":[{"name":"Ability","id":"ability","stats":["abilities"],"price":1,"amount":1,"limit":null,"raises_scale":false,"pool":["ability_points"],"max":20},{"name":"Feat","id":"feat","stats":["feats"],"price":2,"amount":1,"limit":null,"raises_scale":false,"pool":["ability_points"]},{"name":"Origin feat","id":"origin_feat","stats":["origin_feats"],"price":1,"amount":1,"limit":null,"raises_scale":false,"pool":["origin_feat_slots"]},{"name":"Skill","id":"skill","stats":["skills"],"price":1,"amount":1,"limit":null,"raises_scale":false,"pool":["elf_skill","class_skills","any_skills","expertise"]}],"check":{"stats":["abilities"],"sides":20,"typical":null,"kind":"sum","dice":1,"modifier":"(score - 10) / 2","advantage":true},"checks":[{"name":"Skills","id":"skills","kind":"sum","stats":["skills"],"two_stats":false,"derived":"modifier","dice":1,"sides":20,"explodes":false,"modifier":null,"at_or_under":null,"at_or_over":null,"difficulty":null,"max_difficulty":null,"advantage":true,"outcomes":[{"name":"Success","when":"margin >= 0","passes":true,"description":""},{"name":"Failure","when":null,"passes":false,"description":""}],"degree":null,"typical":null},{"name":"Initiative and saves","id":"initiative_and_saves","kind":"sum","stats":["initiative","strength_save","dexterity_save","constitution_save","intelligence_save","wisdom_save","charisma_save"],"two_stats":false,"derived":null,"dice":1,"sides":20,"explodes":false,"modifier":null,"at_or_under":null,"at_or_over":null,"difficulty":null,"max_difficulty":null,"advantage":true,"outcomes":[{"name":"Success","when":"margin >= 0","passes":true,"description":""},{"name":"Failure","when":null,"passes":false,"description":""}],"degree":null,"typical":null}],"trackers":[{"stat":"hit_points"}],"rulings":[{"name":"A class is optional","text":"Without one, a character is the six base scores and their modifiers. /character update adds a class later."},{"name":"A background of your own","text":"It raises any abilities, and gives any two skills and any origin feat."},{"name":"Unused points and slots","text":"An unspent point, or a skill, Expertise or feat slot that is left unused, is a warning, and the character can still be finished."}]}',NULL);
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
INSERT INTO "ledger" VALUES(1,$SERVER,1,1,'3155b3afa53042a09350','award',48000,48000,NULL,0,NULL,'',1798890974,$GM,'gm',0,0,NULL,$CHANNEL,NULL,0,NULL);
INSERT INTO "ledger" VALUES(2,$SERVER,1,2,'5bbbaf41a9034333aa71','purchase',0,48000,'strength',1,NULL,'',1798890975,$ALICE,'alice',0,0,NULL,NULL,'ability_points',1,NULL);
INSERT INTO "ledger" VALUES(3,$SERVER,1,3,'0a2b186864c446b0bf90','purchase',0,48000,'strength',1,NULL,'',1798890975,$ALICE,'alice',0,0,NULL,NULL,'ability_points',1,NULL);
INSERT INTO "ledger" VALUES(4,$SERVER,1,4,'bfb95401623747cf9e9a','purchase',0,48000,'feats/grappler',1,NULL,'',1798890975,$ALICE,'alice',0,0,NULL,NULL,'ability_points',2,'{"name":"Grappler","note":"From the book","score":0,"linked":null}');
INSERT INTO "ledger" VALUES(5,$SERVER,1,5,'4c8cccb5d92742c484cb','purchase',0,48000,'feats/alert',1,NULL,'',1798890975,$ALICE,'alice',0,0,NULL,NULL,'ability_points',2,'{"name":"Alert","note":"From the book","score":0,"linked":null}');
INSERT INTO "ledger" VALUES(6,$SERVER,2,1,'faac7edd2db547ed87c3','award',2700,2700,NULL,0,NULL,'',1798890976,$GM,'gm',0,0,NULL,$CHANNEL,NULL,0,NULL);
INSERT INTO "ledger" VALUES(7,$SERVER,2,2,'d8a6445d984c4e798afd','purchase',0,2700,'alert',1,NULL,'',1798890976,$ALICE,'alice',0,0,NULL,NULL,'origin_feat_slots',1,NULL);
INSERT INTO "ledger" VALUES(8,$SERVER,2,3,'cc4a038093824ed8a052','purchase',0,2700,'religion',1,NULL,'',1798890976,$ALICE,'alice',0,0,NULL,NULL,'any_skills',1,NULL);
INSERT INTO "ledger" VALUES(9,$SERVER,2,4,'08b15d70b8fa4c698fed','purchase',0,2700,'survival',1,NULL,'',1798890976,$ALICE,'alice',0,0,NULL,NULL,'any_skills',1,NULL);
INSERT INTO "ledger" VALUES(10,$SERVER,2,5,'74cb0276748544269728','purchase',0,2700,'dexterity',1,NULL,'',1798890976,$ALICE,'alice',0,0,NULL,NULL,'ability_points',1,NULL);
CREATE TABLE meta (
	"key" TEXT NOT NULL, 
	value TEXT NOT NULL, 
	PRIMARY KEY ("key")
);
INSERT INTO "meta" VALUES('database_id','04742b01');
INSERT INTO "meta" VALUES('commands:1456074443980800000','33ad2fa7085848b6e2ba8509b0ad03f29486619e78c48c8d508aba28fa24fe0d');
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
	payload JSON NOT NULL, issued_at BIGINT, 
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
CREATE INDEX ledger_by_age ON ledger (server_id, id);
CREATE INDEX counter_moves_in_order ON counter_moves (character_id, ticket_id);
CREATE INDEX characters_by_status ON characters (server_id, status, npc, name_key);
CREATE INDEX characters_by_update ON characters (server_id, update_waits, status, npc, name_key);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('characters',3);
INSERT INTO "sqlite_sequence" VALUES('ledger',10);
INSERT INTO "sqlite_sequence" VALUES('tickets',2);
COMMIT;
