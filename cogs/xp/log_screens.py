"""Screens for a character's ledger."""

from functools import partial

from bot.usecases.xp.history import LOG_PAGE, Log
from bot.usecases.xp.ledger_wording import describe
from bot.usecases.xp.upgrades import Spent
from cogs.kit.numbers import xp_text
from cogs.kit.routes import Route
from cogs.kit.text import bold, length, page_of, paginate, plain
from cogs.kit.widgets import Part, Screen, button, done, row, separator
from core_rules.character.ledger import LedgerEntry
from core_rules.text.phrases import amount_of

_LOG_ROOM = 3500
# No page has this many parts, so asking for it gives the page's last.
_LAST_PART = LOG_PAGE


def spent_screen(spent: Spent) -> Screen:
    """The receipt for /xp spend."""
    character, price = spent.character, amount_of(-spent.entry.xp, spent.xp_name)
    return done(
        f"{bold(character.name)} spent {plain(price)}: {plain(spent.entry.reason)}",
        f"{bold(amount_of(character.progress.xp, spent.xp_name))} left.",
    )


def log_screen(log: Log, part: int = 0) -> Screen:
    """A page of the ledger. One whose reasons are too long for one message is shown in parts."""
    parts = paginate(log.entries, _LOG_ROOM, lambda entry: length(_log_line(log, entry)) + 1)
    shown, part = page_of(parts, part)
    lines = [_log_line(log, entry) for entry in shown]
    return Screen(
        f"## {plain(log.character.name)}\n{xp_text(log.sheet)}",
        separator(),
        "\n".join(lines) or "Nothing has been earned or spent yet.",
        _log_pager(log, shown, part, len(parts)),
    )


def _log_pager(log: Log, shown: list[LedgerEntry], part: int, parts: int) -> Part:
    if len(shown) == log.character.entries:
        return None
    to = partial(Route.LOG, log.character.id)
    top, bottom = shown[0].id, shown[-1].id
    has_newer, has_older = top < log.character.entries, bottom > 1
    newer = to(log.page, part - 1) if part else to(log.page - 1, _LAST_PART)
    older = to(log.page, part + 1) if part + 1 < parts else to(log.page + 1)
    span = f"#{top} to #{bottom}" if top > bottom else f"#{top}"
    buttons = [
        button("‹", newer, enabled=has_newer),
        button(span, to(log.page, part), enabled=False),
        button("›", older, enabled=has_older),
    ]
    if log.pages > 2:
        buttons.insert(0, button("«", to(0), enabled=has_newer))
        buttons.append(button("»", to(log.pages - 1, _LAST_PART), enabled=has_older))
    return row(*buttons)


def _log_line(log: Log, entry: LedgerEntry) -> str:
    what = plain(describe([entry], log.sheet))
    if entry.xp:
        what = f"{bold(amount_of(entry.xp, log.sheet.current.xp_name, signed=True))} · {what}"
    who = plain(entry.by or "someone anonymous")
    if entry.gm_for_self:
        who += " (own character)"
    if entry.for_player:
        who += " (a GM, on the player's behalf)"
    facts = [f"#{entry.id}", f"balance {entry.balance:,}", who]
    if entry.at:
        facts.append(f"<t:{int(entry.at.timestamp())}:d>")
    return f"{what}\n-# {' · '.join(facts)}"
