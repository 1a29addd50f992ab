from discord import app_commands

from bot.files.downloads import file_name
from bot.gateway.client import Charsmith
from bot.usecases.parties import membership, parties, spreadsheet, subjects
from bot.usecases.play import party_rolls
from cogs.kit import options
from cogs.kit.exchange import Exchange, Interaction
from cogs.kit.feature import Feature, handles
from cogs.kit.routes import Route
from cogs.kit.text import bold
from cogs.kit.widgets import done, download
from cogs.parties import screens
from cogs.parties.comparison import comparison_screen, party_screen
from cogs.rolls.options import DESCRIPTIONS, EdgeChoice, stats, terms_of
from cogs.rolls.screens import party_screens

_WHICH = "Which party"
_WHICH_OR_ONLY = "Which party; not needed if there is only one"
_WHO = "One name, or several with commas; leave it out to pick from a list"


async def _subjects(interaction: Interaction, _: str) -> options.Pairs:
    view = await options.ask(interaction, parties.to_compare, interaction.namespace.party or None)
    return [(label, label) for label in await subjects.offered(view)]


class Parties(Feature):
    party = app_commands.Group(name="party", description="Parties")

    @party.command(description="GMs: start a party and pick its members")
    @app_commands.describe(name="The party's name")
    async def create(self, interaction: Interaction, name: str) -> None:
        async with Exchange(interaction) as exchange:
            party = await exchange.run(parties.create, name)
            await exchange.show(screens.lineup_screen(await exchange.run(membership.to_add, party.id)))

    @party.command(description="GMs: add characters to a party")
    @app_commands.describe(party=_WHICH, character=_WHO)
    @app_commands.autocomplete(party=options.party, character=options.party_members(adding=True))
    async def add(self, interaction: Interaction, party: str, character: str | None = None) -> None:
        async with Exchange(interaction) as exchange:
            if character:
                lineup = await exchange.run(membership.add, party, character)
            else:
                lineup = await exchange.run(membership.to_add, party)
            await exchange.show(screens.lineup_screen(lineup))

    @party.command(description="GMs: take characters out of a party")
    @app_commands.describe(party=_WHICH, character=_WHO)
    @app_commands.autocomplete(party=options.party, character=options.party_members(adding=False))
    async def remove(self, interaction: Interaction, party: str, character: str | None = None) -> None:
        async with Exchange(interaction) as exchange:
            if character:
                lineup = await exchange.run(membership.remove, party, character)
            else:
                lineup = await exchange.run(membership.to_remove, party)
            await exchange.show(screens.lineup_screen(lineup))

    @handles(Route.LINEUP)
    async def pick_members(self, exchange: Exchange, party_id: int, adding: bool, page: int) -> None:
        """From the menu, or with nobody picked, from the pager."""
        if exchange.numbers:
            change = membership.add if adding else membership.remove
            lineup = await exchange.run(change, party_id, exchange.numbers, page)
        else:
            look = membership.to_add if adding else membership.to_remove
            lineup = await exchange.run(look, party_id, page)
        await exchange.show(screens.lineup_screen(lineup))

    @party.command(description="A party side by side; players see who is in theirs")
    @app_commands.describe(party=_WHICH_OR_ONLY, stat="Compare them on one stat, group or text")
    @app_commands.autocomplete(party=options.party, stat=options.completer(_subjects))
    async def show(self, interaction: Interaction, party: str | None = None, stat: str = "") -> None:
        async with Exchange(interaction) as exchange:
            if stat.strip():
                view = await exchange.run(parties.to_compare, party)
                await exchange.show(await comparison_screen(view, await subjects.named(view, stat)))
            else:
                await _show(exchange, party)

    @handles(Route.COMPARE)
    async def compare(self, exchange: Exchange, party_id: int, token: str, page: int) -> None:
        """From the menu, or with nothing picked, from the pager."""
        view = await exchange.run(parties.to_compare, party_id)
        subject = await subjects.with_token(view, next(iter(exchange.values), token))
        await exchange.show(await comparison_screen(view, subject, page))

    @handles(Route.PARTY)
    async def turn_page(self, exchange: Exchange, party_id: int, page: int) -> None:
        await _show(exchange, party_id, page)

    @handles(Route.OPEN_PARTY)
    async def open(self, exchange: Exchange) -> None:
        await _show(exchange, exchange.numbers[0])

    @party.command(description="GMs: roll one stat for a whole party, highest first")
    @app_commands.describe(
        **DESCRIPTIONS,
        party=_WHICH_OR_ONLY,
        skill="A skill score for those whose sheet has none for this roll",
    )
    @app_commands.autocomplete(stat=stats(party_rolls.suggest, "party"), party=options.party)
    async def roll(
        self,
        interaction: Interaction,
        stat: str,
        party: str | None = None,
        difficulty: int | None = None,
        secret: bool = False,
        bonus: str = "",
        advantage: EdgeChoice | None = None,
        skill: int | None = None,
    ) -> None:
        async with Exchange(interaction) as exchange:
            terms = terms_of(skill, difficulty, bonus, advantage)
            everyone = await party_rolls.roll(await exchange.run(party_rolls.muster, party), stat, terms)
            players = everyone.without_npcs()
            if secret or not players.rolled:
                await exchange.announce(*party_screens(everyone), private=True)
                return
            await exchange.announce(*party_screens(players))
            if players != everyone:
                note = "Only you see this order, which has the NPCs in it."
                await exchange.announce(*party_screens(everyone, note), private=True)

    @party.command(name="list", description="Every party; players see their own")
    async def list_parties(self, interaction: Interaction) -> None:
        async with Exchange(interaction) as exchange:
            await self.turn_list_page(exchange, 0)

    @handles(Route.PARTIES)
    async def turn_list_page(self, exchange: Exchange, page: int) -> None:
        await exchange.show(screens.list_screen(await exchange.run(parties.visible), page))

    @party.command(description="GMs: rename a party")
    @app_commands.describe(party=_WHICH, name="Its new name")
    @app_commands.autocomplete(party=options.party)
    async def rename(self, interaction: Interaction, party: str, name: str) -> None:
        async with Exchange(interaction) as exchange:
            renamed = await exchange.run(parties.rename, party, name)
            await exchange.show(done(f"The party is now called {bold(renamed.name)}."))

    @party.command(description="GMs: delete a party, keeping its characters")
    @app_commands.describe(party=_WHICH)
    @app_commands.autocomplete(party=options.party)
    async def delete(self, interaction: Interaction, party: str) -> None:
        async with Exchange(interaction) as exchange:
            await exchange.show(screens.delete_question(await exchange.run(parties.to_change, party)))

    @handles(Route.DELETE_PARTY)
    async def confirm_delete(self, exchange: Exchange, party_id: int) -> None:
        deleted = await exchange.run(parties.delete, party_id)
        await exchange.show(done(f"Deleted the party {bold(deleted.name)}."))

    @party.command(description="GMs: a party as a spreadsheet (CSV)")
    @app_commands.describe(party=_WHICH_OR_ONLY)
    @app_commands.autocomplete(party=options.party)
    async def export(self, interaction: Interaction, party: str | None = None) -> None:
        async with Exchange(interaction) as exchange:
            exchange.count_as_costly()
            view = await exchange.run(parties.to_export, party)
            name, data = view.party.name, await spreadsheet.party_csv(view)
            await exchange.show(
                download(f"{bold(name)}, one row for each character.", file_name(name, "csv"), data)
            )


async def _show(exchange: Exchange, party: str | int | None, page: int = 0) -> None:
    found = await exchange.run(parties.show, party)
    if isinstance(found, list):
        await exchange.show(screens.list_screen(found))
    else:
        await exchange.show(await party_screen(found, page))


async def setup(bot: Charsmith) -> None:
    await bot.add_cog(Parties())
