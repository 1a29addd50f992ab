"""How a roll looks."""

from collections.abc import Sequence
from dataclasses import replace

from bot.usecases.play.party_rolls import PartyRoll
from bot.usecases.play.rolls import Rolled
from cogs.kit.routes import Route
from cogs.kit.text import MESSAGE_ROOM, bold, length, paginate, plain, plain_lines, text_pages
from cogs.kit.widgets import AMBER, BLUE, GREEN, PRIMARY, RED, SECONDARY, Part, Screen, button, messages, row
from core_rules.checks.report import RollReport
from core_rules.play.deeds import Deed
from core_rules.schema.checks import CRITICAL, FAILURE, FUMBLE, SUCCESS
from core_rules.text.phrases import SLASH, listed
from core_rules.wording.dice import Piece
from core_rules.wording.sheets import label_of_a_number

_MARKS = {"plain": "", "success": "**", "dropped": "~~"}
# A game's own outcomes, such as "Weak hit", speak for themselves.
_PLAIN_OUTCOMES = (SUCCESS.name, FAILURE.name, CRITICAL.name, FUMBLE.name)
_LONGEST_LINE = 1800
_LINES_BY_A_PORTRAIT = 3


def roll_screens(
    rolled: Rolled, note: str = "", controls: Part = None, *, again: bool = False
) -> list[Screen]:
    """Each die, what they came to, and the odds, over as many messages as they need."""
    if rolled.deed:
        return deed_screens(rolled, rolled.deed, [_small(note)], controls)
    first, times = rolled.reports[0], len(rolled.reports)
    heading = f"{bold(rolled.name)} rolls {bold(first.stat)}"
    if times > 1:
        heading += f", {times} times"
    if again:
        heading += " again" if times == 1 else ", again"
    lines = [_commented(heading, rolled), _small(" · ".join(first.terms)), _small(" · ".join(first.why))]
    if times == 1:
        lines += _in_full(first)
    else:
        lines += _several(rolled.reports)
    lines = [line for line in (*lines, _small(note)) if line]
    screens = messages(lines, controls, _colour(first) if times == 1 else BLUE)
    screens[0].add_portrait(rolled.thumbnail, _lines_by_a_portrait(lines))
    return screens


def deed_screens(rolled: Rolled, deed: Deed, last_lines: Sequence[str], controls: Part) -> list[Screen]:
    """An action: what it is, its check and its result, with the buttons that apply that."""
    heading = f"{bold(rolled.name)} {'rolls' if deed.is_unpaid else 'uses'} {bold(deed.name)}"
    if deed.turn:
        heading += f", {deed.turn}"
    if deed.way:
        heading += f" ({plain(deed.way)})"
    lines = [_commented(heading, rolled), _small(deed.description)]
    if check := deed.check:
        lines += _check_lines(deed, check, is_brief=bool(deed.result or deed.effect or any(last_lines)))
    lines.append(" · ".join(f"{plain(label_of_a_number(name))} **{value}**" for name, value in deed.shown))
    if result := deed.result:
        unit = f" {deed.effect}" if deed.effect else ""
        if check and deed.effect == "damage" and not check.outcome:
            unit += " on a hit"
        total = f"{deed.amount:,}{unit}" if deed.effect else f"Result: {result.result}"
        lines.append(f"### {total}")
        if _dice(result) != [result.result]:  # a bare number has no working
            lines += [*_with_result(result, " = "), _small(" · ".join([result.stat, *result.why]))]
    lines += _optional_lines(deed)
    if deed.is_unpaid:
        lines.append(f"-# That was only the roll. {SLASH}use also pays for it, and keeps count.")
    *earlier, last = text_pages(filter(None, [*lines, *last_lines]), MESSAGE_ROOM - 10)
    colour = _colour(deed.check) if deed.check else BLUE
    screens = [Screen(page, colour=colour) for page in earlier]
    screens.append(Screen(last, _apply_buttons(deed, rolled.result_ticket), controls, colour=colour))
    screens[0].add_portrait(rolled.thumbnail, _lines_by_a_portrait(lines))
    return screens


def _lines_by_a_portrait(lines: Sequence[str]) -> int:
    """A phone puts the picture under them, where it must not part a heading from its dice."""
    first = [line for line in lines if line][:_LINES_BY_A_PORTRAIT]
    return next((place for place, line in enumerate(first) if line.startswith("### ")), len(first))


def _check_lines(deed: Deed, check: RollReport, *, is_brief: bool) -> list[str]:
    """The check of an attack says what it is for. Where more follows, the odds keep to one line."""
    if deed.effect == "damage" and not check.outcome:
        check = replace(check, outcome=f"{check.result} to hit")
    elif deed.effect == "damage" and check.outcome in _PLAIN_OUTCOMES:
        check = replace(check, outcome=f"{check.outcome}: a {'hit' if check.passes else 'miss'}")
    if is_brief and check.odds_in_brief:
        check = replace(check, odds=(f"Odds: {check.odds_in_brief}",))
    stat = [check.stat] if check.stat != deed.name else []
    return _in_full(check, " · ".join([*stat, *check.terms, *check.why]))


def _optional_lines(deed: Deed) -> list[str]:
    """Whether each applies is the table's call, so each has a total of its own."""
    lines = []
    for source, report, amount in deed.optional:
        gain = f"+{amount:,}, which makes **{deed.amount + amount:,}**" if amount else "no more"
        lines.append(f"With {bold(source)}: {gain}")
        if report.stat != report.result:
            lines.append(f"-# {plain(report.stat)}: {' '.join(_dice(report))}")
    if len(deed.optional) > 1:
        lines.append(f"With them all: **{deed.amount + sum(amount for _, _, amount in deed.optional):,}**")
    return lines


def _apply_buttons(deed: Deed, ticket: int | None) -> Part:
    if ticket is None:
        return None
    # Damage is seldom for whoever rolled it, so its button does not ask to be pressed.
    label, style = f"Take {deed.amount:,} damage", SECONDARY
    if deed.effect == "healing":
        label, style = f"Heal {deed.amount:,}", PRIMARY
    if deed.grants:
        label, style = f"Take {deed.grants[1]}", PRIMARY
    return row(
        button(label, Route.APPLY_RESULT(ticket), style),
        button("Apply to…", Route.ASK_RESULT_TARGET(ticket)),
    )


def _commented(heading: str, rolled: Rolled) -> str:
    return f"{heading} · {plain(rolled.comment)}" if rolled.comment else heading


def _in_full(report: RollReport, terms: str = "") -> list[str]:
    lines = [f"### {plain(report.outcome)}"] if report.outcome else []
    lines += _with_result(report, " = " if report.adds_up else "\n")
    lines.append(_small(terms))
    if report.dropped:
        lines.append(f"-# The other throw: ~~{' '.join(report.dropped)}~~")
    if report.degree:
        lines.append(f"{plain(report.degree.name)} **{report.degree.amount}**")
    return [*lines, plain(report.remark), *map(_small, (report.reach, *report.odds))]


def _several(reports: tuple[RollReport, ...]) -> list[str]:
    """A line for each, and the odds once if they are the same for all."""
    share_odds = len({(report.reach, report.odds) for report in reports}) == 1
    lines = []
    for report in reports:
        lines += _with_result(report, " = ")
        degree = f"{report.degree.name} {report.degree.amount}" if report.degree else ""
        for text in (report.outcome, degree, report.remark, "" if share_odds else report.odds_in_brief):
            if text:
                lines[-1] += f" · {plain(text)}"
        if report.dropped:
            lines[-1] += f" · ~~{' '.join(report.dropped)}~~"
    if share_odds:
        lines += map(_small, (reports[0].reach, *reports[0].odds))
    return lines


def _with_result(report: RollReport, joint: str) -> list[str]:
    lines = _dice(report)
    lines[-1] += joint + bold(report.result)
    if report.aside:
        lines[-1] += f" ({plain(report.aside)})"
    return lines


def working_lines(working: tuple[Piece, ...]) -> list[str]:
    """Dice as they fell, in Markdown. It takes hundreds of them to fill more than one line."""
    runs = []
    for text, style in working:
        for run in plain_lines(text):
            runs.append(f"{_MARKS[style]}{run.strip()}{_MARKS[style]}" if _MARKS[style] else run)
    return ["".join(line) for line in paginate(runs, _LONGEST_LINE, length)]


def secret_notice(rolled: Rolled, ticket: int) -> Screen:
    """All that the channel learns of a roll for the GMs. It never names an NPC."""
    who = "A GM" if rolled.by_npc else bold(rolled.name)
    return Screen(
        f"{who} rolls in secret.\n-# Only the roller and the GMs can open it.",
        row(button("See the roll", Route.SEE_ROLL(ticket))),
    )


def party_screens(result: PartyRoll, note: str = "") -> list[Screen]:
    """A party's rolls in order, over as many messages as they need."""
    reports = [each.reports[0] for each in result.rolled]
    # Dice that add a number from each sheet differ from one member to the next.
    what = bold(reports[0].stat) if len({report.stat for report in reports}) == 1 else "dice"
    lines = [_commented(f"{bold(result.party.name)} rolls {what}", result.rolled[0])]
    shared = [term for term in reports[0].terms if all(term in report.terms for report in reports)]
    if shared:
        lines.append(_small(" · ".join(shared)))
    for rolled in result.rolled:
        lines += _party_lines(rolled)
    names_by_reason: dict[str, list[str]] = {}
    for character, reason in result.left_out:
        names_by_reason.setdefault(reason, []).append(character.name)
    for reason, names in names_by_reason.items():
        lines.append(_small(f"Left out: {listed(names)}. {reason}"))
    if not result.has_all_odds:
        lines.append(_small("There were too many dice to work out everyone's odds."))
    if note:
        lines.append(_small(note))
    return messages(lines, None, BLUE)


def _party_lines(rolled: Rolled) -> list[str]:
    (report,) = rolled.reports
    headline = [bold(report.result), plain(rolled.name)]
    if report.outcome:
        headline.append(plain(report.outcome))
    *earlier, last = _dice(report, named=False)
    details = [last]
    if report.dropped:
        details.append(f"~~{' '.join(report.dropped)}~~")
    details += [
        plain(text) for text in (report.aside, *report.why, report.remark, report.odds_in_brief) if text
    ]
    first, *rest = [f"-# {line}" for line in (*earlier, " · ".join(details))]
    return [f"{' · '.join(headline)}\n{first}", *rest]


def _dice(report: RollReport, *, named: bool = True) -> list[str]:
    if not report.adds_up:
        return [" ".join(f"**[{die.face}]**" if die.counts else die.face for die in report.dice) or "No dice"]
    # Plus signs between Fate dice would be taken for faces.
    joint = " + " if all(die.face.isdecimal() and die.face != "0" for die in report.dice) else " "
    parts = [joint.join(f"[{die.face}]" for die in report.dice)]
    for amount, name in report.added:
        parts.append(f"{'−' if amount < 0 else '+'} {abs(amount)}")
        if named:
            parts.append(plain(name))
    first, *rest = working_lines(report.working)
    return [" ".join([*parts, first]).strip(), *rest]


def _small(text: str) -> str:
    return f"-# {plain(text)}" if text else ""


def _colour(report: RollReport) -> int:
    if not report.outcome:
        return BLUE
    return {True: GREEN, False: RED, None: AMBER}[report.passes]
