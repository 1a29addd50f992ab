"""The heaviest things that one server may do with whole characters. See `heavy_work` for the form."""

from random import Random

from core_rules import limits, read_game
from core_rules.files.character_file import character_document, write_character
from core_rules.rulebook.trial import try_out
from tests.bench.heavy_work import PARTY, party_of_copies
from tests.bench.large_games import full_character, many_entries
from tests.whole_characters import RECIPES
from tests.whole_game_strategies import largest_whole_game


async def whole(table, size):
    game = read_game(largest_whole_game())
    sample = try_out(game, Random(1)).sample
    await _set_up(table, largest_whole_game(), write_character(character_document("Model", sample, [])))

    async def work():
        panel = await table.alice.newchar("Mira", game.id)
        await panel.press("All random")
        assert "Mira" in panel.text, panel.text
        for command in ("sheet", "upgrade", "character print", "character export"):
            answer = await table.gm.run(command, character="Model")
            assert "Model" in answer.text or "model.pdf" in answer.files, answer.text

    return f"All random, `/sheet`, `/upgrade`, print and export in a game of {limits.STEPS} steps", work


async def shopping(table, size):
    gm = table.gm
    await _set_up(table, many_entries(), full_character())
    await gm.install(many_entries(starting_xp=1))

    async def work():
        count = 0
        while (preview := await gm.run("upgrade", stat=f"Feat {count * 5 + 1}")).buttons["Add to basket"]:
            shop, count = await preview.press("Add to basket"), count + 1
        receipt = await (await shop.press(f"Basket ({count})")).press("Confirm")
        assert "bought" in receipt.text, receipt.text
        panel = gm.follow(await gm.run("character update"))
        while "Finish" not in panel.buttons:
            await panel.press("Next")
        assert "Updated" in (await panel.press("Finish")).text, panel.text

    return "A full basket, then `/character update`, in a game of 1,000 entries", work


async def company(table, size):
    gm = table.gm
    await _set_up(table, many_entries(), full_character(percent=18))  # all that one action takes
    await party_of_copies(table, [{"feat_1": 1}] * size.party)

    async def work():
        for command, options in (
            ("party show", {}),
            ("party roll", {"stat": "s1"}),
            ("counter", {"name": "Luck 1", "change": "-1"}),
            ("xp give", {"amount": "10"}),
        ):
            answer = await gm.run(command, party=PARTY, **options)
            # A public answer that was deferred leaves only "Done." for the sender.
            assert "Orc" in answer.text or answer.text == "Done.", answer.text
        answer = await gm.run("party export", party=PARTY)
        assert answer.files, answer.text
        answer = await (await (await gm.run("xp undo")).pick("+10 ")).press("Confirm")
        assert "Undone" in answer.text, answer.text

    return f"Each party command on {size.party} characters of that game", work


async def variants(table, size):
    gm = table.gm
    await gm.install((RECIPES / "add-ons" / "saltmarch.toml").read_bytes())

    async def work():
        for number in range(size.variants):
            settings = await gm.run("ruleset house", game="5e", find="Starting XP")
            await (await settings.pick("Starting XP")).submit(value=str(number + 1))
            panel = await (await gm.newchar(f"Ilse {number}", "5e")).pick("Wizard")
            await panel.press("Suggested for the rest")
            assert "Finished" in (await panel.press("Finish")).text, panel.text

    return f"{size.variants} house rules for fifth edition with an add-on, and a Wizard under each", work


SCENARIOS = {each.__name__: each for each in (whole, shopping, company, variants)}


async def _set_up(table, game_file, character_file):
    """Installs a game, and gives the GM a character in it called Model, with XP to spend."""
    await table.gm.install(game_file)
    answer = await table.gm.import_file(character_file)
    assert "Imported" in answer.text, answer.text
    await table.gm.run("xp give", amount="100000", character="Model")
