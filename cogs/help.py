"""/help."""

from discord import app_commands

from bot.gateway.client import Charsmith
from cogs.kit.exchange import Exchange, Interaction
from cogs.kit.feature import Feature
from cogs.kit.widgets import Screen

# It just fits a phone's screen: a line holds about 28 letters. A smaller one shows the end of a long
# message, so the first step comes last.
_HELP = """-# ADMINS AND GMS
**/setup** GM role, games, log
**/ruleset** house rules, uploads
**/party** · **/roster** approvals
**/xp** give, take, milestone, undo
**/character** adjust, reopen, transfer
-# PLAYERS
**/sheet** shows your character
**/upgrade** spends XP
**/xp** log, spend, mark · **/rules** · **/roll**
**/damage** · **/heal** · **/counter**
**/use** · **/rest** · **/condition**
**/item** belongings, money
**/write** aspects, other texts
**/character** list, use, edit, portrait, update, print, export, import, retire, delete, restore
**/privacy** what is stored
### Start with /newchar
-# It builds a rules-legal character, and saves every click."""


class Help(Feature):
    @app_commands.command(description="What Charsmith does, on one screen")
    async def help(self, interaction: Interaction) -> None:
        async with Exchange(interaction) as exchange:
            await exchange.show(Screen(_HELP))


async def setup(bot: Charsmith) -> None:
    await bot.add_cog(Help())
