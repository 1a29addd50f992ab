"""How a roll looks."""

from bot.usecases.play.party_rolls import PartyRoll
from bot.usecases.play.rolls import Rolled
from cogs.kit.routes import Route
from cogs.kit.text import bold, plain
from cogs.kit.widgets import AMBER, BLUE, GREEN, RED, Screen, button, messages, row
from core_rules.checks.report import RollReport
from core_rules.text.phrases import listed


def roll_screen(rolled: Rolled, note: str = "") -> Screen:
    """Each die, what they came to, and the odds."""
    report = rolled.report
    lines = [f"{bold(rolled.character.name)} rolls {bold(report.stat)}", _small(" · ".join(report.terms))]
    if report.outcome:
        lines.append(f"### {plain(report.outcome)}")
    result = bold(report.result)
    if report.aside:
        result += f" ({plain(report.aside)})"
    joint = " = " if report.adds_up else "\n"
    lines.append(f"{_dice(report)}{joint}{result}")
    if report.dropped:
        lines.append(f"-# The other throw: ~~{' '.join(report.dropped)}~~")
    if report.degree:
        lines.append(f"{plain(report.degree.name)} **{report.degree.amount}**")
    lines.append(plain(report.remark))
    lines += [_small(line) for line in (report.reach, *report.odds, note) if line]
    return Screen(*lines, colour=_colour(report))


def secret_notice(rolled: Rolled, ticket: int) -> Screen:
    """All that the channel learns of a roll for the GMs. It never names an NPC."""
    who = "A GM" if rolled.character.npc else bold(rolled.character.name)
    return Screen(
        f"{who} rolls in secret.\n-# Only the roller and the GMs can open it.",
        row(button("See the roll", Route.SEE_ROLL(ticket))),
    )


def party_screens(result: PartyRoll, note: str = "") -> list[Screen]:
    """A party's rolls in order, over as many messages as they need."""
    lines = [f"{bold(result.party.name)} rolls {bold(result.rolled[0].report.stat)}"]
    shared = [
        term for term in result.rolled[0].report.terms if all(term in e.report.terms for e in result.rolled)
    ]
    if shared:
        lines.append(_small(" · ".join(shared)))
    lines += map(_party_line, result.rolled)
    names_by_reason: dict[str, list[str]] = {}
    for character, reason in result.left_out:
        names_by_reason.setdefault(reason, []).append(character.name)
    for reason, names in names_by_reason.items():
        lines.append(_small(f"Left out: {listed(names)}. {reason}"))
    if not all(each.report.odds for each in result.rolled):
        lines.append(_small("There were too many dice to work out everyone's odds."))
    if note:
        lines.append(_small(note))
    return messages(lines, None, BLUE)


def _party_line(rolled: Rolled) -> str:
    report = rolled.report
    headline = [bold(report.result), plain(rolled.character.name)]
    if report.outcome:
        headline.append(plain(report.outcome))
    details = [_dice(report, named=False)]
    if report.dropped:
        details.append(f"~~{' '.join(report.dropped)}~~")
    details += [plain(text) for text in (report.aside, report.remark, report.odds_in_brief) if text]
    return f"{' · '.join(headline)}\n-# {' · '.join(details)}"


def _dice(report: RollReport, *, named: bool = True) -> str:
    if not report.adds_up:
        return " ".join(f"**[{die.face}]**" if die.counts else die.face for die in report.dice) or "No dice"
    # Plus signs between Fate dice would be taken for faces.
    joint = " + " if all(die.face.isdecimal() and die.face != "0" for die in report.dice) else " "
    parts = [joint.join(f"[{die.face}]" for die in report.dice)]
    for amount, name in report.added:
        parts.append(f"{'−' if amount < 0 else '+'} {abs(amount)}")
        if named:
            parts.append(plain(name))
    return " ".join(parts)


def _small(text: str) -> str:
    return f"-# {plain(text)}"


def _colour(report: RollReport) -> int:
    if not report.outcome:
        return BLUE
    return {True: GREEN, False: RED, None: AMBER}[report.passes]
