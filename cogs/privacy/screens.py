"""What is stored, and the questions before erasing it."""

from discord import ui

from bot.records import GRACE_DAYS
from bot.usecases.server.privacy import Holdings
from cogs.kit.routes import Route
from cogs.kit.widgets import DANGER, Screen, button, confirmation, row, separator
from core_rules.text.wording import counted

_STORED = f"""## Privacy
Charsmith stores, for each server:
- your Discord id and display name
- your characters, drafts, notes and XP ledgers, and the channel and thread that you built them in
- the ledger entries that you made for others, and what you typed but have not confirmed
- the server's settings, parties and games

It stores no chat messages. A deleted character is kept for {GRACE_DAYS} days, as is a server's data \
after the bot is removed. `/character edit` corrects what you wrote."""
_LEFT_BEHIND = (
    "**This cannot be undone.** Messages and threads in Discord stay, as do the host's backups until "
    "they expire."
)


def privacy_screen(holdings: Holdings, policy_url: str | None) -> Screen:
    server = [
        "**The whole server**",
        row(
            button("Download the server", Route.DOWNLOAD_SERVER()),
            button("Erase the server", Route.ASK_ERASE_SERVER(), DANGER),
        ),
    ]
    return Screen(
        _STORED,
        row(ui.Button(label="Privacy policy", url=policy_url)) if policy_url else None,
        separator(),
        f"**You, on this server** ({counted(holdings.characters, 'character')})",
        row(
            button("Download my data", Route.DOWNLOAD_OWN(False)),
            button("Erase my data", Route.ASK_ERASE_OWN(False), DANGER),
        ),
        "**You, on every server**, even those that you have left",
        row(
            button("Download all", Route.DOWNLOAD_OWN(True)),
            button("Erase all", Route.ASK_ERASE_OWN(True), DANGER),
        ),
        *(server if holdings.is_admin else []),
    )


def erase_own_question(everywhere: bool) -> Screen:
    lines = [
        f"### Erase your data on {'every server' if everywhere else 'this server'}?",
        "Your characters and their ledgers are deleted. Entries that you made for others, and "
        "NPCs, stay without your name.",
        _LEFT_BEHIND,
    ]
    return confirmation(lines, Route.ERASE_OWN(everywhere))


def erase_server_question(characters: int) -> Screen:
    lines = [
        "### Erase everything on this server?",
        f"That is {counted(characters, 'character')}, every ledger and party, the settings and "
        "your own games.",
        _LEFT_BEHIND,
    ]
    return confirmation(lines, Route.ERASE_SERVER())
