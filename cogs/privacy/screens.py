"""What is stored, and the questions before erasing it."""

from discord import ui

from bot.records.stored import GRACE_DAYS
from bot.usecases.server.privacy import Holdings
from cogs.kit.routes import Route
from cogs.kit.widgets import DANGER, Part, Screen, button, confirmation, done, download, row, separator
from core_rules.text.phrases import counted

_STORED = f"""## Privacy
Charsmith stores, for each server:
- your Discord id and display name
- your characters, drafts, texts, notes, portraits, belongings and XP ledgers, and where you built them
- the ledger entries that you made for others, and what you typed but have not confirmed
- your secret rolls, notices to you, and whether you have lately acted as a GM
- how many times you have rolled for a new character
- the server's settings, parties, games and add-ons

It stores no chat messages. A deleted character is kept for {GRACE_DAYS} days, as is a server's data \
after the bot is removed. `/character edit` corrects what you wrote."""
_LEFT_BEHIND = (
    "**This cannot be undone.** Messages and threads in Discord stay, as do the host's backups until "
    "they expire."
)


def privacy_screen(holdings: Holdings, policy_url: str | None) -> Screen:
    """What is stored, with the buttons that this person may use."""
    policy = None
    if policy_url:
        policy = row(ui.Button(label="Privacy policy", url=policy_url))
    server: list[Part] = []
    if holdings.is_admin:
        server = [
            "**The whole server**",
            row(
                button("Download the server", Route.DOWNLOAD_SERVER()),
                button("Erase the server", Route.ASK_ERASE_SERVER(), DANGER),
            ),
        ]
    return Screen(
        _STORED,
        policy,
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
        *server,
    )


def archive_screen(title: str, archive: bytes, number: int) -> Screen:
    """One part of a download, counted from 1. Most downloads have only one."""
    if number > 1:
        return download(f"Part {number} of the download.", f"charsmith-data-{number}.zip", archive)
    advice = "To bring a character back, unzip this and give `/character import` a file from `characters`."
    return download(f"{title} {advice}", "charsmith-data.zip", archive)


def erase_own_question(everywhere: bool) -> Screen:
    lines = [
        f"### Erase your data on {_where(everywhere)}?",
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


def erased_own_screen(characters: int, everywhere: bool) -> Screen:
    text = f"Your data on {_where(everywhere)} is erased"
    if characters:
        text += f", including {counted(characters, 'character')}"
    return done(f"{text}.")


def erased_server_screen() -> Screen:
    return done("Everything stored for this server is erased.")


def _where(everywhere: bool) -> str:
    return "every server" if everywhere else "this server"
