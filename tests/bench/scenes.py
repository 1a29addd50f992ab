"""Getting a player to the screen that is to be measured."""

from functools import partial
from random import Random

from bot.records.stored import Actor
from bot.usecases.games import uploads
from bot.usecases.wizard import moves, start_finish
from bot.usecases.wizard.state import token_of
from cogs.kit import routes
from cogs.kit.routes import Route
from core_rules import read_game
from tests.bench import payloads
from tests.bench.wire import EDIT, MODAL
from tests.whole_characters import RECIPES

ARRAYS_AND_CLANS = RECIPES / "arrays-and-clans.toml"
# The choices, by page number, that lead to each game's largest page of scores.
CHOICES = {"rainwall": {0: None}, "aptitude-scale": {0: "3"}, "arrays-and-clans": {0: "ashen", 2: "dabbler"}}


def actor(player):
    return Actor(player.server_id, player.id, payloads.user(player.id)["username"], manages_server=player.gm)


async def run(wire, player, use_case, *arguments):
    return (await wire.client.app.run(actor(player), use_case, *arguments))[0]


class Drafter:
    """A player on the wizard's page of scores, who presses any live + or −, and mostly +."""

    # Spending a new Rainwall character's points one at a time takes 27.
    CLICKS = 30
    BEHIND_MORE = True

    def __init__(self, player, draft_id, panel):
        self.player, self.draft_id, self.panel = player, draft_id, panel
        self._rng = Random(player.id)

    @classmethod
    async def start(cls, wire, player, game="rainwall"):
        opened = await run(wire, player, start_finish.start, f"Draft in {game}", game, False, None)
        draft_id = opened.wizard.character.id
        for page, option in CHOICES[game].items():
            token = opened.wizard.token(opened.wizard.game.steps[page].id)
            await run(wire, player, moves.choose, draft_id, token, option)
        blank = payloads.message(player.server_id + 1, {"flags": payloads.COMPONENTS_V2})
        shown = await wire.send(player.click(blank, Route.WIZARD(draft_id, 0)))
        drafter = cls(player, draft_id, shown.message)
        if cls.BEHIND_MORE:
            drafter.see(await wire.send(player.press(drafter.panel, "More")))
        return drafter

    def next_click(self):
        live = [
            part["custom_id"]
            for part in payloads.walk(self.panel["components"])
            if part.get("custom_id", "").startswith(Route.NUDGE()) and not part["disabled"]
        ]
        (custom_id,) = self._rng.choices(live, [4 if each.endswith(":1") else 1 for each in live])
        return self.player.click(self.panel, custom_id)

    def see(self, answer):
        assert answer.message["id"] == self.panel["id"], answer.text
        assert answer.message["components"] != self.panel["components"], answer.text
        self.panel = answer.message
        return answer

    async def click(self, wire):
        return self.see(await wire.send(self.next_click()))

    async def dismiss_form(self, wire):
        """Discord tells a bot nothing when a modal is closed."""
        _, (draft_id, token, *_) = routes.parse(self.next_click()["data"]["custom_id"])
        answer = await wire.send(self.player.click(self.panel, Route.TYPE(draft_id, token)))
        assert answer.kind == MODAL
        return answer


class Giver(Drafter):
    """A player on the page of an array, who gives the number in hand to one more stat at each click."""

    CLICKS = 19  # the numbers in a Dabbler's spread of skills
    BEHIND_MORE = False

    def next_click(self):
        free = []
        for part in payloads.walk(self.panel["components"]):
            if part.get("custom_id", "").startswith(Route.GIVE_NUMBER()):
                free += [(part, each) for each in part["options"] if _has_no_number(each)]
        menu, option = self._rng.choice(free)
        ticked = [each["value"] for each in menu["options"] if each["default"]]
        return self.player.select(self.panel, menu["custom_id"], [*ticked, option["value"]])


def _has_no_number(option):
    return not option["default"] and "Now" not in option.get("description", "")


async def install(wire, gm, path):
    source, worker = path.read_text(encoding="utf-8"), wire.client.app.worker
    as_gm = partial(run, wire, gm)
    proposal = await uploads.propose(as_gm, worker, read_game(source.encode()), source)
    await uploads.install(as_gm, worker, proposal.ticket)


async def premade(wire, player, name):
    """A finished Rainwall character's id."""
    character = (await run(wire, player, start_finish.start, name, "rainwall", False, None)).wizard.character
    await run(wire, player, moves.choose, character.id, token_of("rainwall", "archetype"), "medic")
    await run(wire, player, start_finish.finish, character.id)
    return character.id


async def sheet(wire, player, **options):
    answer = await wire.send(player.command("sheet", **options))
    assert "Life Points" in answer.text, answer.text
    return answer


async def party(wire, gm, name, size):
    answer = await wire.send(gm.command("party show", party=name))
    assert f"{size} members" in answer.text, answer.text
    return answer


async def listing(wire, gm, command, **options):
    """A command whose answer lists characters or entries, as a menu or as the roster."""
    answer = await wire.send(gm.command(command, **options))
    has_menu = any(part.get("options") for part in payloads.walk(answer.data["components"]))
    assert has_menu or "## Roster" in answer.text, answer.text
    return answer


async def suggestions(wire, player, typed):
    answer = await wire.send(player.typing("sheet", "character", typed))
    assert answer.data["choices"], typed
    return answer


async def roll(wire, player):
    answer = await wire.send(player.command("roll", stat="strength", skill=5))
    assert "Strength" in answer.text and not answer.data["flags"] & payloads.EPHEMERAL, answer.text
    return answer


async def purchase(wire, player):
    """The Confirm of one more Life Point."""
    preview = await wire.send(player.command("upgrade", stat="life_points"))
    receipt = await wire.send(player.press(preview.message, "Confirm"))
    assert receipt.kind == EDIT and "bought" in receipt.text, receipt.text
    return receipt
