"""Every command, button, menu and form, tried by everyone who might try it."""

import json
from types import SimpleNamespace

import pytest
import simcord
from discord import app_commands
from simcord.backend import serializers

from bot.storage.tables import metadata
from bot.usecases import access
from bot.usecases.characters.editing import Words
from bot.usecases.parties import subjects
from bot.usecases.play.belongings import Token
from bot.usecases.play.texts import stamp_of
from bot.usecases.xp import shop_pages
from cogs.kit.routes import Route, parse
from core_rules.character.belongings import Item
from core_rules.files.game_file import starter_source
from core_rules.play.comparison import Subject
from tests.cogs.characters import levelling
from tests.cogs.play.acting import GAME, kindler, pick_action
from tests.cogs.sheets.whole import file_of, keeper, soldier
from tests.cogs.telling import posted
from tests.sweeps import sample
from tests.table import MEDIC, Form, Panel
from tests.whole_characters import install_recipe

OWNER = {"owner"}
ADMIN = {"admin"}
GMS = {"gm", "admin"}
OWNER_OR_GM = OWNER | GMS
EVERYONE = {"owner", "other", "former_gm", "gm", "admin"}
# An erasure's mark belongs to no server.
KNACKS = b"""
extends = "swords-and-spells"
name = "Knacks"
steps = [{ kind = "list", name = "Knacks", budget = 1, must_spend_all = false, entries = ["Whistle"] }]
swaps = [{ name = "Practice", stats = "knacks", at = "night", any_number = true }]
conditions = [{ name = "Favoured", on_damage = { check = "spirit", difficulty = 10 } }]
"""

SERVERS_TABLES = [
    each for each in metadata.sorted_tables if each.name not in ("erasures", "bundled_versions")
]
# Names on this server that no refusal, and nobody from another server, may ever show.
SECRETS = (
    "Mirabel",
    "Keeperling",
    "Casterling",
    "Leveller",
    "Draftling",
    "Waitling",
    "Oldtimer",
    "Villainess",
    "Nightshift",
    "Lantern Road",
)


def commands(w):
    mine, party = access.reference(w.active), access.reference(w.party)
    file = (
        "x.json",
        json.dumps({"format": 1, "name": "New", "ruleset": "rainwall", "scores": MEDIC}).encode(),
    )
    table = {
        "help": (EVERYONE, {}),
        "rules": (EVERYONE, {}),
        "privacy": (EVERYONE, {}),
        "newchar": (GMS, {"name": "Henchman", "npc": True}),
        "sheet": (OWNER_OR_GM, {"character": mine}),
        "upgrade": (OWNER_OR_GM, {"character": mine}),
        "roll": (OWNER_OR_GM, {"character": mine, "stat": "aptitude", "skill": 5}),
        "use": (OWNER_OR_GM, {"character": access.reference(w.caster), "action": "Mend"}),
        "damage": (OWNER_OR_GM, {"character": mine, "amount": 1}),
        "heal": (OWNER_OR_GM, {"character": mine, "amount": 1}),
        "counter": (OWNER_OR_GM, {"character": mine, "name": "life", "change": "-1"}),
        "item list": (OWNER_OR_GM, {"character": mine}),
        "item add": (OWNER_OR_GM, {"character": mine, "name": "Rope"}),
        "item remove": (OWNER_OR_GM, {"character": mine, "name": "Heirloom"}),
        "item give": (OWNER_OR_GM, {"character": mine, "name": "Heirloom", "to": "Keeperling"}),
        "rest": (OWNER_OR_GM, {"character": access.reference(w.keeper)}),
        "condition": (OWNER_OR_GM, {"character": access.reference(w.leveller), "name": "dazed"}),
        "item buy": (OWNER_OR_GM, {"character": access.reference(w.leveller), "name": "Pebble"}),
        "item equip": (OWNER_OR_GM, {"character": mine, "name": "Heirloom"}),
        "item unequip": (OWNER_OR_GM, {"character": mine, "name": "Heirloom"}),
        "item share": (GMS, {"loot": "10 Gold", "party": party}),
        "write": (OWNER_OR_GM, {"character": access.reference(w.keeper)}),
        "roster": (GMS, {}),
        "setup": (ADMIN, {}),
        "character list": (EVERYONE, {}),
        "character import": (EVERYONE, {"file": file}),
        "character update": (OWNER, {"character": mine}),
        "character use": (OWNER, {"character": mine}),
        "character restore": (OWNER_OR_GM, {"character": access.reference(w.retired)}),
        "character adjust": (GMS, {"character": mine, "stat": "speed", "amount": 1, "reason": "Boots"}),
        "character reopen": (GMS, {"character": mine}),
        "character transfer": (GMS, {"character": mine, "player": w.people["other"]}),
        "party list": (EVERYONE, {}),
        "party show": (OWNER_OR_GM, {"party": party}),
        "party create": (GMS, {"name": "Second"}),
        "party add": (GMS, {"party": party, "character": access.reference(w.retired)}),
        "party remove": (GMS, {"party": party, "character": mine}),
        "party rename": (GMS, {"party": party, "name": "Renamed"}),
        "party delete": (GMS, {"party": party}),
        "party roll": (GMS, {"party": party, "stat": "aptitude", "skill": 5}),
        "party export": (GMS, {"party": party}),
        "xp give": (GMS, {"amount": "5", "character": mine}),
        "xp take": (GMS, {"amount": "5", "party": party}),
        "xp milestone": (GMS, {"character": access.reference(w.leveller)}),
        "xp mark": (OWNER, {"character": access.reference(w.leveller)}),
        "xp spend": (OWNER, {"amount": "5", "reason": "A skill", "character": mine}),
        "xp log": (OWNER_OR_GM, {"character": mine}),
        "xp undo": (GMS, {"character": mine}),
        "ruleset list": (ADMIN, {}),
        "ruleset house": (ADMIN, {"game": "lantern-road"}),
        "ruleset export": (ADMIN, {"game": "lantern-road"}),
        "ruleset upload": (ADMIN, {"file": ("g.toml", starter_source().replace(b"Lantern Road", b"Other"))}),
        "ruleset remove": (ADMIN, {"game": "lantern-road"}),
    }
    for verb in ("edit", "retire", "delete", "print", "export", "portrait"):
        table[f"character {verb}"] = (OWNER_OR_GM, {"character": mine})
    return table


def controls(w, who):
    """For each route: who may use it, its arguments, and the values picked (a list) or typed (a dict)."""
    draft, mine, game = w.draft, w.active, "lantern-road"
    archetype, traits = w.pages
    award, upload = w.awards.get(who, w.awards["gm"]), w.upload
    return {
        Route.DISMISS: (EVERYONE, []),
        Route.WIZARD: (OWNER, [draft, 0]),
        Route.RESUME: (OWNER, [draft]),
        Route.BUILD_HERE: (OWNER, [draft]),
        Route.GAME: (OWNER, [draft], ["rainwall"]),
        Route.GO_TO: (OWNER, [draft, traits]),
        Route.CHOOSE: (OWNER, [draft, archetype], ["merc"]),
        Route.FOCUS: (OWNER, [draft, traits], ["strength"]),
        Route.NUDGE: (OWNER, [draft, traits, "strength", -1]),
        Route.RANDOM: (OWNER, [draft, traits]),
        Route.ROLL_STEP: (OWNER, [draft, traits, 0]),
        Route.SET_ROLL_ASIDE: (OWNER, [draft, traits]),
        Route.SHORTCUT: (OWNER, [draft, traits], ["set:1"]),
        Route.TYPE: (OWNER, [draft, traits]),
        Route.TYPED: (OWNER, [draft, traits], {"scores": "6 6 6 5 5 5"}),
        Route.SET_SCORE: (OWNER, [draft, traits, "strength"], ["3"]),
        Route.ASK_NUMBERS: (OWNER, [draft, traits], ["strength"]),
        Route.NUMBERS: (OWNER, [draft, traits], {"strength": "3"}),
        Route.ASK_BY_SCORE: (OWNER, [draft, traits]),
        Route.BY_SCORE: (OWNER, [draft, traits, "stamp"], {}),
        Route.ASK_FIND: (OWNER, [draft, traits]),
        Route.FIND: (OWNER, [draft, traits], {"name": "str"}),
        Route.PICK_STATS: (OWNER, [draft, traits], ["strength", "aptitude"]),
        Route.TAKE: (OWNER, [draft, traits], ["strength"]),
        Route.NUMBER_IN_HAND: (OWNER, [draft, traits], ["3"]),
        Route.GIVE_NUMBER: (OWNER, [draft, traits, 3], ["strength"]),
        Route.ASK_OWN: (OWNER, [draft, traits, ""]),
        Route.WRITE_OWN: (OWNER, [draft, traits, ""], {"name": "Sailing"}),
        Route.REMOVE_OWN: (OWNER, [draft, traits, "/0"]),
        Route.ASK_STEP_TEXTS: (OWNER, [draft, traits, 0]),
        Route.STEP_TEXTS: (OWNER, [draft, traits], {"alias": "Magpie"}),
        Route.RAISE_ENTRIES: (OWNER, [draft, traits], ["strength:2"]),
        Route.READ_OPTION: (OWNER, [draft, archetype, 0], ["medic"]),
        Route.SUGGEST: (OWNER, [draft, traits]),
        Route.SUGGEST_REST: (OWNER, [draft]),
        Route.SKIP: (OWNER, [draft, archetype]),
        Route.OPEN_STEP: (OWNER, [draft], [str(traits)]),
        Route.RANDOM_BUILD: (OWNER, [draft, False]),
        Route.UNDO_MOVE: (OWNER, [draft]),
        Route.START_OVER: (OWNER, [draft]),
        Route.ASK_DISCARD: (OWNER, [draft, False]),
        Route.DISCARD: (OWNER, [draft]),
        Route.FINISH: (OWNER, [draft]),
        Route.SHEET: (OWNER_OR_GM, [mine, 0]),
        Route.SHEET_TAB: (OWNER_OR_GM, [mine, 0, 0]),
        Route.SHEET_MORE: (OWNER_OR_GM, [mine, 0]),
        Route.SHEET_ROLL: (OWNER_OR_GM, [mine, 0], [w.rolled.split(",")[-1]]),
        Route.READ_ABOUT: (OWNER_OR_GM, [mine, 0], ["gone"]),
        Route.MORE_TO_READ: (OWNER_OR_GM, [mine, 0, 0]),
        Route.ORIGINS: (OWNER_OR_GM, [mine, 0]),
        Route.OPEN_SHEET: (OWNER_OR_GM, [], [str(mine)]),
        Route.CHARACTERS: (EVERYONE, [0]),
        Route.EDIT_AGAIN: (OWNER, [w.edit]),
        Route.EDITED: (
            OWNER_OR_GM,
            [mine, Words("Mirabel", "", "").stamp],
            {"name": "Edited", "description": "", "notes": ""},
        ),
        Route.USE: (OWNER, [mine]),
        Route.RETIRE: (OWNER_OR_GM, [mine]),
        Route.DELETE: (OWNER_OR_GM, [mine]),
        Route.REOPEN: (GMS, w.reopen),
        Route.UPDATE: (OWNER, [mine]),
        Route.CANCEL_UPDATE: (OWNER, [mine]),
        Route.SETUP_ROLE: (ADMIN, [], []),
        Route.SETUP_LOG: (ADMIN, [], []),
        Route.SETUP_GAMES: (ADMIN, [], ["rainwall"]),
        Route.SETUP_DEFAULT: (ADMIN, [], ["rainwall"]),
        Route.SETUP_SHARING: (ADMIN, [True]),
        Route.SETUP_APPROVAL: (ADMIN, [False]),
        Route.PARTIES: (EVERYONE, [0]),
        Route.PARTY: (OWNER_OR_GM, [w.party, 0]),
        Route.OPEN_PARTY: (OWNER_OR_GM, [], [str(w.party)]),
        Route.COMPARE: (OWNER_OR_GM, [w.party, subjects.token(Subject("Strength")), 0]),
        Route.LINEUP: (GMS, [w.party, True, 0], [str(w.retired)]),
        Route.DELETE_PARTY: (GMS, [w.party]),
        Route.ROSTER: (GMS, [0]),
        Route.JOIN_THREAD: (GMS, [draft]),
        Route.APPROVE: (GMS, w.approve),
        Route.ASK_SEND_BACK: (GMS, w.approve),
        Route.SEND_BACK: (GMS, w.approve, {"note": "Again"}),
        Route.REVIEW_UPDATE: (GMS, [mine]),
        Route.APPROVE_UPDATE: (GMS, w.approve_update),
        Route.ASK_SEND_UPDATE_BACK: (GMS, [mine]),
        Route.SEND_UPDATE_BACK: (GMS, [mine], {"note": "Again"}),
        Route.AWARD_PAGE: (GMS, [award, 0]),
        Route.AWARD_PICK: (GMS, [award, 0], [str(mine)]),
        Route.AWARD: (GMS, [award, False]),
        Route.LEVEL_UP: (OWNER, [w.leveller]),
        Route.LOG: (OWNER_OR_GM, [mine, 0]),
        Route.UNDOABLE: (GMS, [mine, 0]),
        Route.ASK_UNDO: (GMS, [], w.undo),
        Route.UNDO: (GMS, w.undo),
        Route.SHOP: (OWNER_OR_GM, [mine, 0]),
        Route.PREVIEW: (OWNER_OR_GM, [mine, "", 0], ["speed"]),
        Route.BUY: (OWNER_OR_GM, w.buy),
        Route.SHELF: (OWNER_OR_GM, [mine, shop_pages.OPENING, 0]),
        Route.OPEN_SHELF: (OWNER_OR_GM, [mine], [shop_pages.OPENING]),
        Route.SHELVES: (OWNER_OR_GM, [mine, 0]),
        Route.ASK_SHOP_SEARCH: (OWNER_OR_GM, [mine]),
        Route.SHOP_SEARCH: (OWNER_OR_GM, [mine], {"name": "speed"}),
        Route.ASK_BUY_OWN: (OWNER_OR_GM, [w.keeper, "stunts"]),
        Route.BUY_OWN: (OWNER_OR_GM, [w.keeper, "stunts"], {"name": "Sea legs"}),
        Route.BASKET: (OWNER_OR_GM, [mine]),
        Route.BASKET_ADD: (OWNER_OR_GM, [mine, "speed", 0, shop_pages.OPENING, 0]),
        Route.BASKET_ADD_AGAIN: (OWNER_OR_GM, [mine, "speed", 0]),
        Route.BASKET_REMOVE: (OWNER_OR_GM, [mine], ["speed"]),
        Route.BASKET_SUGGEST: (OWNER_OR_GM, [w.sleeper]),
        Route.BASKET_EMPTY: (OWNER_OR_GM, [mine]),
        Route.BASKET_BUY: (OWNER_OR_GM, w.buy),
        Route.SWAPS: (OWNER, [w.keeper, "", 0]),
        Route.PICK_SWAP: (OWNER, [w.keeper, "fight"], ["lore"]),
        Route.SWAP: (OWNER, w.swap),
        Route.ASK_SWAP_OWN: (OWNER, w.swap_own),
        Route.REPICK: (OWNER, [*w.repick, 0]),
        Route.TICK_REPICK: (OWNER, [*w.repick, 0], ["whistle"]),
        Route.CONFIRM_REPICK: (OWNER, w.repick),
        Route.KEEP_CONDITION: (OWNER_OR_GM, w.keep),
        Route.SWAP_OWN: (OWNER, w.swap_own, {"name": "Sea legs"}),
        Route.COUNTERS: (OWNER_OR_GM, [mine]),
        Route.COUNTER_PAGE: (GMS, [True, w.party, 0]),
        Route.MOVE_COUNTER: (OWNER_OR_GM, [False, mine, "life_points", "-1"]),
        Route.ASK_COUNTER: (OWNER_OR_GM, [False, mine, "luck"]),
        Route.COUNTER_TYPED: (GMS, [False, mine, "luck"], {"change": "+1"}),
        Route.BELONGINGS: (OWNER_OR_GM, [mine]),
        Route.ITEM_PAGE: (OWNER_OR_GM, [mine, 0]),
        Route.ITEM: (OWNER_OR_GM, [mine], [w.item]),
        Route.ASK_NEW_ITEM: (OWNER_OR_GM, [mine]),
        Route.NEW_ITEM: (OWNER_OR_GM, [mine], {"name": "Rope", "quantity": "1"}),
        Route.MONEY: (OWNER_OR_GM, [w.leveller], {"name": "+5 gp"}),
        Route.NUDGE_ITEM: (OWNER_OR_GM, [mine, w.item, -1]),
        Route.ASK_EDIT_ITEM: (OWNER_OR_GM, [mine, w.item]),
        Route.EDIT_ITEM: (OWNER_OR_GM, [mine, w.item, ""], {"name": "Relic", "quantity": "+1"}),
        Route.ASK_GIVE: (OWNER_OR_GM, [mine, w.item], [str(w.keeper)]),
        Route.GIVE: (OWNER_OR_GM, [mine, w.item, w.keeper], {"quantity": "1"}),
        Route.HAND_OVER: (OWNER, w.handover),
        Route.ITEM_AS_MEANT: (OWNER, w.reading),
        Route.EQUIP_ITEM: (OWNER_OR_GM, [mine, w.item, True]),
        Route.ASK_MONEY: (OWNER_OR_GM, [w.leveller]),
        Route.ASK_BUY_ITEM: (OWNER_OR_GM, [w.leveller]),
        Route.BUY_ITEM: (OWNER_OR_GM, [w.leveller], {"name": "Pebble"}),
        Route.PAY_FOR_ITEM: (OWNER, w.purchase),
        Route.SHARE_LOOT: (GMS, w.loot.get(who, w.loot["gm"])),
        Route.TEXTS: (OWNER_OR_GM, [w.keeper]),
        Route.TEXT_PAGE: (OWNER_OR_GM, [w.keeper, 0]),
        Route.ASK_TEXTS: (OWNER_OR_GM, w.texts),
        Route.WRITE_TEXTS: (OWNER_OR_GM, [w.keeper], {f"mild:{stamp_of('')}": "Bruised"}),
        Route.SHOW_TEXTS: (OWNER_OR_GM, w.texts),
        Route.OWN_THINGS: (OWNER_OR_GM, [w.keeper, 0]),
        Route.OWN_THING: (OWNER_OR_GM, w.own),
        Route.ASK_OWN_THING: (OWNER_OR_GM, [w.keeper, "counter"]),
        Route.SAVE_OWN_THING: (OWNER_OR_GM, [w.keeper, "counter"], {"name": "Charges"}),
        Route.SWITCH_OWN_THING: (OWNER_OR_GM, [*w.own, True]),
        Route.ASK_REMOVE_OWN_THING: (OWNER_OR_GM, w.own),
        Route.REMOVE_OWN_THING: (OWNER_OR_GM, w.own),
        Route.ASK_NPC_NUMBERS: (GMS, [w.npc]),
        Route.NPC_NUMBERS: (GMS, [w.npc], {"numbers": "Life Points 40"}),
        Route.UNDO_WOUNDS: (OWNER_OR_GM, w.wound),
        Route.JUMP_TO_COUNTER: (OWNER_OR_GM, [False, mine], ["0"]),
        Route.ASK_CONSEQUENCE: (OWNER_OR_GM, w.consequence),
        Route.CONSEQUENCE: (OWNER_OR_GM, w.consequence, {"text": "Bruised"}),
        Route.REST: (OWNER_OR_GM, [False, w.keeper, "end_of_scene"]),
        Route.REST_ACTION: (OWNER_OR_GM, w.rest_action),
        Route.CONDITION_PAGE: (OWNER_OR_GM, [w.leveller, 0]),
        Route.SWITCH_CONDITION: (OWNER_OR_GM, [w.leveller, 0], ["on dazed"]),
        Route.ROLLS: (OWNER_OR_GM, [mine]),
        Route.ROLL: (OWNER_OR_GM, [mine, "", 0], [w.rolled.split(",")[-1]]),
        Route.ASK_ROLL_TERMS: (OWNER_OR_GM, [mine, "", 0]),
        Route.ROLL_TERMS: (OWNER_OR_GM, [mine, "", 0], {"bonus": "1"}),
        Route.ROLL_WITH_SKILL: (OWNER_OR_GM, [mine, w.rolled, 0], {"skill": "5"}),
        Route.SEE_ROLL: (OWNER_OR_GM, w.secret_roll),
        Route.SHOW_ROLL: (GMS, w.npc_roll),
        Route.ROLL_AGAIN: (OWNER_OR_GM, w.roll_again),
        Route.LONG_ROLL_AGAIN: (OWNER_OR_GM, w.long_roll_again),
        Route.ACTIONS: (OWNER_OR_GM, [w.caster, 0]),
        Route.USE_ACTION: (OWNER_OR_GM, [w.caster, 0, "drawing"], [w.action]),
        Route.PAY_FOR_ACTION: (OWNER_OR_GM, [w.caster, 0, "drawing", w.action], ["lesser_slots"]),
        Route.UNDO_ACTION: (OWNER_OR_GM, w.used),
        Route.APPLY_RESULT: (OWNER_OR_GM, w.used[1:]),
        Route.ASK_RESULT_TARGET: (OWNER_OR_GM, w.used[1:]),
        Route.RESULT_TARGETS: (OWNER_OR_GM, [w.used[1], True, 0, 0]),
        Route.APPLY_RESULT_TO: (OWNER_OR_GM, [w.used[1], False, 0, 0], [str(w.caster)]),
        Route.READ_NOTICE: (OWNER_OR_GM, w.notice),
        Route.TOPIC: (EVERYONE, [game, 0, 0]),
        Route.OPEN_TOPIC: (EVERYONE, [game], ["1"]),
        Route.OPEN_RULES: (EVERYONE, [], [game]),
        Route.HOUSE: (ADMIN, ["rainwall", 0]),
        Route.OPEN_HOUSE: (ADMIN, [], ["rainwall"]),
        Route.HOUSE_RULE: (ADMIN, ["rainwall", 0], [w.setting]),
        Route.HOUSE_TYPED: (ADMIN, ["rainwall", w.setting, 0], {"value": "34"}),
        Route.ASK_RESET: (ADMIN, ["rainwall"]),
        Route.RESET: (ADMIN, ["rainwall"]),
        Route.INSTALL: (ADMIN, upload),
        Route.BUNDLED_ADD_ON: (ADMIN, ["5e", "rolled_hit_points"]),
        Route.CHANGE_ADD_ONS: (ADMIN, w.add_on),
        Route.UNINSTALL: (ADMIN, w.removal),
        Route.DOWNLOAD_OWN: (EVERYONE, [True]),
        Route.ASK_ERASE_OWN: (EVERYONE, [True]),
        Route.ERASE_OWN: (EVERYONE, [True]),
        Route.DOWNLOAD_SERVER: (ADMIN, []),
        Route.ASK_ERASE_SERVER: (ADMIN, []),
        Route.ERASE_SERVER: (ADMIN, []),
    }


def arguments(panel, label):
    return panel.custom_id(label).split(":")[2:]


@pytest.fixture
async def world(table):
    admin, owner = table.gm, table.alice
    role = table.guild.create_role("GM")
    gm, former = table.join("narrator", roles=[role]), table.join("has-been", roles=[role])
    setup = await admin.run("setup")
    await setup.select(Route.SETUP_ROLE(), [role])
    await admin.install(starter_source())
    await owner.premade("Oldtimer")
    await owner.run("character retire", character="Oldtimer")
    await owner.import_file(keeper("Keeperling"))
    shop = {"coins": [{"name": "gp", "start": 5}], "items": [{"name": "Pebble", "price": 1}]}
    await admin.install(
        levelling.game(levelling.PATH, players_mark_xp=True, **shop, conditions=[{"name": "Dazed"}])
    )
    await owner.import_file(file_of("whole", "Leveller", scores={"might": 2, "grace": 2}))
    await gm.run("xp milestone", character="Leveller", level=3)
    await install_recipe(table, GAME)
    await admin.install(KNACKS)
    await owner.import_file(kindler("Casterling"))
    await owner.run("rest", name="night", character="Casterling")
    await owner.premade("Mirabel")
    await former.premade("Villainess", npc=True)
    await setup.press_raw(Route.SETUP_APPROVAL(True))
    await owner.premade("Waitling")
    draft = await (await owner.newchar("Draftling")).pick("Medic")
    await (await gm.run("party create", name="Nightshift")).pick("Mirabel", "Villainess")
    await gm.run("xp give", amount="5000", character="Mirabel")

    async def id_of(command, option, name):
        (value,) = (await gm.suggestions(command, option, name)).values()
        return access.referenced(value)

    w = SimpleNamespace(table=table, awards={}, loot={})
    w.people = {"owner": owner, "other": table.bob, "former_gm": former, "gm": gm, "admin": admin}
    w.draft = int(arguments(draft, "Finish")[0])
    traits = arguments(draft, "Back")[1]
    w.pages = arguments(await draft.press("Back"), "Back")[1], traits
    await draft.press("Next")
    w.removal = arguments(await admin.run("ruleset remove", game="lantern-road"), "Confirm")
    w.active, w.retired, w.npc = [
        await id_of("sheet", "character", n) for n in ("Mirabel", "Oldtimer", "Villainess")
    ]
    w.party = await id_of("party show", "party", "Nightshift")
    w.keeper = await id_of("sheet", "character", "Keeperling")
    w.leveller = await id_of("sheet", "character", "Leveller")
    w.caster = await id_of("sheet", "character", "Casterling")
    knacks = await (await (await owner.run("sheet", character="Casterling")).press("Swap")).press("Practice")
    w.repick = arguments(await knacks.pick("Whistle"), "Confirm")
    await owner.run("condition", name="Favoured", character="Casterling")
    w.keep = arguments(await owner.run("damage", amount=1, character="Casterling"), "Roll Spirit")
    w.used = arguments(await owner.run("use", action="Mend", character="Casterling", secret=True), "Undo")
    ways = await pick_action(await owner.run("sheet", character="Casterling"), "Mend")
    (w.action,) = [parse(part["custom_id"])[1][-1] for part in ways.parts if "options" in part]
    own = await (await owner.run("sheet", character="Keeperling")).press("Your own")
    own = await (await own.press("+ Bonus")).submit(name="Charm", amount="1", to="Fight")
    w.own = arguments(await own.pick("Charm"), "Remove")
    w.texts = arguments(await owner.run("write", character="Keeperling"), "Write Aspects")
    await owner.run("item add", name="Heirloom", character="Mirabel")
    w.item = Token.of(Item("Heirloom")).text
    handover = await owner.run("item give", name="Heirloom", to="Keeperling", character="Mirabel")
    w.handover = arguments(handover, "Confirm")
    await owner.import_file(soldier("Sleeper", ledger=[{"kind": "award", "xp": 2700}]))
    await (await table.gm.run("sheet", character="Sleeper")).press("Approve")
    w.sleeper = await id_of("sheet", "character", "Sleeper")
    w.rest_action = arguments(await owner.run("rest", name="short", character="Sleeper"), "Spend a Hit Die")
    w.consequence = arguments(await owner.run("damage", amount=9, character="Keeperling"), "Mild −2")
    w.reading = arguments(await owner.run("item add", name="Box 7", character="Mirabel"), "One “Box 7”")
    w.purchase = arguments(await owner.run("item buy", name="Pebble", character="Leveller"), "Confirm")
    w.wound = arguments(await owner.run("damage", amount=3, character="Mirabel"), "Undo")
    secret = await owner.run("roll", character="Mirabel", stat="aptitude", skill=5, to_gm=True)
    await gm.run("xp milestone", character="Keeperling")
    swapping = await (await owner.run("sheet", character="Keeperling")).press("Swap")
    w.swap_own = arguments(await swapping.pick("Storm sense"), "Write in: Stunt")
    w.swap = arguments(await (await (await swapping.press("Back")).pick("Fight")).pick("Lore"), "Confirm")
    await gm.run("item add", name="Rope", character="Keeperling")
    w.notice = arguments(posted(owner)[-1], "Read it")
    w.roll_again = arguments(secret, "Roll again")
    w.long_roll_again = arguments(
        await owner.run("roll", character="Mirabel", stat="d6" + "+1" * 50), "Roll again"
    )
    w.npc_roll = arguments(await gm.run("roll", character="Villainess", stat="d6"), "Show the table")
    w.secret_roll = arguments(secret.followups[0], "See the roll")
    picked = await (await (await owner.run("sheet", character="Mirabel")).press("Roll")).pick("Aptitude")
    w.rolled = parse((await picked.form()).id)[1][1]
    w.buy = arguments(await owner.run("upgrade", character="Mirabel", stat="speed"), "Confirm")
    w.reopen = arguments(await gm.run("character reopen", character="Mirabel"), "Confirm")
    w.approve = arguments(await gm.run("sheet", character="Waitling"), "Approve")
    update = owner.follow(await owner.run("character update", character="Mirabel"))
    await (await (await update.press("Random")).press("Review")).press("Finish")
    w.approve_update = arguments(await (await gm.run("roster")).press("Review", 1), "Approve")
    w.undo = arguments(await (await gm.run("xp undo")).pick("+5,000"), "Confirm")
    add_on = b'extends = "fate"\nname = "Head start"\nstarting_xp = 1'
    w.add_on = arguments(await admin.run("ruleset upload", file=("a.toml", add_on)), "Confirm")
    w.upload = arguments(await admin.run("ruleset upload", file=("g.toml", starter_source())), "Confirm")
    clash = await (await owner.run("character edit", character="Mirabel")).submit(name="Oldtimer")
    (w.edit,) = arguments(clash, "Edit again")
    picked = await (await admin.run("ruleset house", game="rainwall")).pick("Traits: point budget")
    w.setting = parse((await picked.form()).id)[1][1]
    for who in ("gm", "admin", "former_gm"):
        picker = await (await w.people[who].run("xp give", amount="10")).pick("Mirabel")
        w.loot[who] = arguments(await w.people[who].run("item share", loot="10 Gold"), "Confirm")
        w.awards[who] = arguments(picker, "Confirm")[0]
    table.env.backend.remove_member_role(table.guild.id, former.id, role.id)

    elsewhere = await table.another_server()
    w.people["outsider"] = elsewhere.gm
    w.rows = await rows_of(table)
    return w


async def rows_of(table):
    """What this server has stored, table by table."""

    def read(connection):
        rows = {}
        for each in SERVERS_TABLES:
            found = [row._asdict() for row in connection.execute(each.select().order_by(*each.primary_key))]
            key = "id" if each.name == "servers" else "server_id"
            rows[each.name] = [row for row in found if row.get(key, table.guild.id) == table.guild.id]
        return rows

    return await table.app.database.read(read)


async def put_back(w):
    def write(connection):
        for each in reversed(metadata.sorted_tables):
            if each.name != "bundled_versions":
                connection.execute(each.delete())
        for each in SERVERS_TABLES:
            if w.rows[each.name]:
                connection.execute(each.insert(), w.rows[each.name])

    await w.table.app.database.write(write)


def refusals(table):
    return sum(count for (_, outcome), count in table.app.metrics.interactions.items() if outcome != "ok")


async def judge(w, what, who, allowed, attempt):
    before = refusals(w.table)
    reply = await attempt
    refused = refusals(w.table) > before
    shown = str(reply.result.modal if isinstance(reply, Form) else reply.message.components)
    changed = await rows_of(w.table) != w.rows
    if who in allowed:
        assert not refused, f"{who} should be able to use {what}: {shown}"
    else:
        # An admin of another server may well succeed, but only ever on their own server.
        assert refused or who == "outsider", f"{who} must not be able to use {what}: {shown}"
        assert not changed, f"{who} changed something through {what}"
        assert not [name for name in SECRETS if name in shown], f"{what} showed {who}: {shown}"
        assert isinstance(reply, Form) or reply.private
    if who not in GMS:
        assert "Villainess" not in shown, f"{what} showed {who} an NPC"
    if changed or not refused:
        await put_back(w)


async def send_form(panel, custom_id, typed):
    env, actor = panel.person.table.env, panel.person.actor
    boxes = [{"type": 18, "component": {"type": 4, "custom_id": k, "value": v}} for k, v in typed.items()]
    record, payload = simcord.interactions.base_payload(
        env.backend,
        type=5,
        channel_id=panel.channel_id,
        guild_id=actor.guild.id,
        user_id=actor.id,
        data={"custom_id": custom_id, "components": boxes},
    )
    record.source_message_id = panel.id
    payload["message"] = dict(
        serializers.message_payload(env.backend, env.backend.get_message(panel.channel_id, panel.id))
    )
    env.backend.emit("INTERACTION_CREATE", payload)
    await env.settle()
    return panel.person.outcome(simcord.InteractionResult(env, record))


def tried_by(who, cases):
    """Another player, who has the fewest rights, tries everything even in a quick run."""
    return cases.items() if who == "other" else sample(cases.items(), 15)


async def test_every_command_as_everyone(world):
    tree = world.table.env.bot.tree
    leaves = {each.qualified_name for each in tree.walk_commands() if isinstance(each, app_commands.Command)}
    assert commands(world).keys() == leaves
    for who, person in world.people.items():
        for name, (allowed, options) in tried_by(who, commands(world)):
            await judge(world, f"/{name}", who, allowed, person.run(name, **options))


async def test_the_right_click_menu_as_everyone(world):
    async def open_menu(person, target):
        return person.outcome(
            await person.actor.context_menu(person.channel, "Character sheet", target.actor)
        )

    owner_elsewhere = world.people["outsider"].table.join(world.people["owner"])
    for who, person in world.people.items():
        target = owner_elsewhere if who == "outsider" else world.people["owner"]
        await judge(world, "the menu", who, OWNER_OR_GM, open_menu(person, target))


async def test_every_control_as_everyone(world):
    assert controls(world, "gm").keys() == set(Route)
    for who, person in world.people.items():
        panel = await person.run("help")
        for route, (allowed, args, *rest) in tried_by(who, controls(world, who)):
            given = rest[0] if rest else None
            send = send_form if isinstance(given, dict) else Panel.press_raw
            await judge(world, route.name, who, allowed, send(panel, route(*args), given))


async def test_an_npc_is_closed_to_the_former_gm_who_made_it(world):
    former, npc = world.people["former_gm"], access.reference(world.npc)
    for name in ("sheet", "upgrade", "xp log", "character edit", "character export", "character delete"):
        await judge(world, f"/{name}", "former_gm", GMS, former.run(name, character=npc))


async def test_autocomplete_offers_nobody_a_name_that_they_may_not_look_up(world):
    tree = world.table.env.bot.tree
    completing = [
        (command.qualified_name, parameter.name)
        for command in tree.walk_commands()
        if isinstance(command, app_commands.Command)
        for parameter in command.parameters
        if parameter.autocomplete
    ]
    hidden = {"owner": ["Villainess"], "other": SECRETS[:-1], "former_gm": SECRETS[:-1], "outsider": SECRETS}
    for name, option in completing:
        for who, names in hidden.items():
            offered = str(await world.people[who].suggestions(name, option))
            assert not [each for each in names if each in offered], (
                f"/{name} {option} offered {who} {offered}"
            )
    assert len(await world.people["gm"].suggestions("sheet", "character")) == 8
