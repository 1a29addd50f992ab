"""Characters made through the use cases, for tests that need them to exist rather than to be built."""

from bot.application.request import reads, writes
from bot.records.stored import Actor
from bot.storage.queries import characters, ledger
from bot.usecases.games import house_rule_settings
from bot.usecases.runner import run_as
from bot.usecases.wizard import moves, start_finish
from core_rules.rulebook.settings import settings

SWORDSMAN = "str 6/3 end 7/3 dex 7/4 ref 7/4 int 5/3 per 7/3 wil 6/3 wis 5/3 cha 5/3 man 5/3"
# The game, the first step's option, and the scores if that option has none of its own.
MEDIC = ("rainwall", "medic", None)
OUTLAW = ("rainwall", "outlaw", None)
NINE_AND_FOUR = ("rainwall", None, "apt 9 cha 7 dex 5 per 4 for 4 str 4")
SCALED = ("aptitude-scale", "3", SWORDSMAN)
# 12 spare AP, which become 36 XP.
SPARE = ("aptitude-scale", "2", "str 8 end 8 dex 8 ref 8 int 8 per 8 wil 8 wis 8 cha 8 man 6/2")


def build(request, name, recipe=MEDIC, npc=False, channel_id=None):
    game, option, scores = recipe
    wizard = start_finish.start.run(request, name, game, npc, channel_id).wizard
    character_id = wizard.character.id
    wizard = moves.choose.run(request, character_id, wizard.token(), option)
    if scores:
        moves.type_scores.run(request, character_id, wizard.token(wizard.game.steps[1].id), scores)
    character = start_finish.finish.run(request, character_id).view.character
    assert character.finished_at
    return character.id


def actor_for(person):
    table = person.table
    return Actor(table.guild.id, person.id, person.user.name, manages_server=person is table.gm)


async def enlist(person, name, recipe=MEDIC, npc=False):
    """Gives the finished character's id."""
    table = person.table
    return (await table.app.run(actor_for(person), writes(build), name, recipe, npc, table.channel.id))[0]


async def crowd(table, names, recipe=MEDIC, player=lambda number: f"player{number}"):
    """A character each for people who are not, or no longer, on the server."""
    for number, name in enumerate(names, 1):
        await table.app.run(Actor(table.guild.id, number, player(number)), writes(build), name, recipe)


async def stored(table, character_id):
    """The character and its ledger."""

    @reads
    def look(request):
        return characters.get(request.store, character_id), ledger.entries(request.store, character_id)

    return (await table.app.run(actor_for(table.gm), look))[0]


async def xp_of(table, *character_ids):
    return [(await stored(table, each))[0].progress.xp for each in character_ids]


async def set_house_rule(table, game, label, value):
    run, worker = run_as(table.app, actor_for(table.gm)), table.app.worker
    standard = await run(reads(lambda request: request.games.standard(game)))
    (token,) = [each.token for each in settings(standard).values() if each.label == label]
    await house_rule_settings.change(run, worker, game, token, value)


async def undo(gm, what, **options):
    """Pick something in /xp undo and confirm it."""
    return await (await (await gm.run("xp undo", **options)).pick(what)).press("Confirm")


async def every_tab(panel):
    """The text of a whole sheet. The panel is left on any of its tabs."""
    texts = await every_page(panel)
    for part in panel.parts:
        if (
            ":sheet_tab:" in part.get("custom_id", "")
            and part["label"][0].isalpha()
            and not part.get("disabled")
        ):
            texts += await every_page(await panel.press(part["label"]))
    return "\n".join(texts)


async def every_page(panel, read=lambda panel: panel.text):
    pages = [read(panel)]
    while panel.buttons.get("›"):
        pages.append(read(await panel.press("›")))
    return pages
