"""What a GM sees on the sheet of a character that waits for approval."""

from bot.usecases.characters.sheets import SheetView
from cogs.kit.text import bold, clip, fit, plain, plain_lines
from core_rules.text.phrases import counted
from core_rules.wording.problems import worded

# What a phone shows above Approve without scrolling.
_WARNINGS_ROOM = 450


def beside_the_decision(view: SheetView) -> str:
    """The name, the warnings, and what a GM asked for last time. They stand by Approve, on every page."""
    if not view.can_review:
        return ""
    lines = [f"{bold(view.character.label)} waits for approval.", _warnings_in_brief(view)]
    if view.rolled:
        most = max(view.rolled, key=lambda each: each.times)
        times = counted(most.times, "time")
        lines.append(f"🎲 This player has rolled {plain(most.step.name)} {times}, discarded drafts included.")
    if view.character.review_note:
        lines.append(f"📝 Sent back before, with the note: {plain(view.character.review_note)}")
    return "\n".join(filter(None, lines))


def warnings_in_full(view: SheetView) -> list[str]:
    """Every warning, for the top of the sheet, where they do not all fit beside the buttons."""
    warnings = _warnings(view)
    if not view.can_review or _warnings_in_brief(view) == "\n".join(map(plain, warnings)):
        return []
    return [line for warning in warnings for line in plain_lines(warning)]


def _warnings_in_brief(view: SheetView) -> str:
    lines = [plain(clip(warning, _WARNINGS_ROOM // 2)) for warning in _warnings(view)]
    return fit(lines, _WARNINGS_ROOM, where=", listed at the top of the sheet")


def _warnings(view: SheetView) -> list[str]:
    """What only a GM can vouch for in an imported file, then what the rules warn of."""
    if not view.can_review:
        return []
    sheet = view.sheet
    from_the_rules = [*sheet.creation.verdict.warnings, *(worded(problem) for problem in sheet.problems)]
    return [f"⚠️ {text}" for text in dict.fromkeys([*view.character.import_notes, *from_the_rules])]
