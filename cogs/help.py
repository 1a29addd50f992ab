"""/help."""

from discord import app_commands

from bot.client import Charsmith
from cogs.kit.exchange import Exchange, Interaction
from cogs.kit.feature import Feature
from cogs.kit.widgets import Screen

# A phone shows the end of a long message, so the first step comes last.
_HELP = """## Charsmith
Builds rules-legal characters and keeps their XP.
### Players
`/sheet` shows your character
`/upgrade` spends XP at the rules' prices
`/xp log` shows the history; `/xp spend` records other purchases
`/roll`, `/damage` and `/heal` are for the table
`/character` lists, switches, edits, prints and exports yours
`/character retire` and `delete` put one away; `restore` brings it back
`/rules` looks up the rules that this server plays by
### GMs
`/party` forms a party, shows it side by side and rolls for it
`/xp give`, `take` and `undo` keep the XP
`/roster` shows everyone, and who awaits approval
`/character adjust`, `reopen` and `transfer` make corrections
### Admins
`/setup` picks the GM role, games and log channel
`/ruleset` sets house rules and adds your own game
-# Anyone with Manage Server is a GM. `/privacy` says what is stored, and how to download or erase it.
### New here?
**Start with `/newchar`.** Every click is saved, so you can stop and come back at any time."""


class Help(Feature):
    @app_commands.command(description="What Charsmith does, on one screen")
    async def help(self, interaction: Interaction) -> None:
        async with Exchange(interaction) as exchange:
            await exchange.show(Screen(_HELP))


async def setup(bot: Charsmith) -> None:
    await bot.add_cog(Help())
