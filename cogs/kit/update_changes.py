"""What an update changes, as its player and the reviewing GM both see it."""

from bot.usecases.wizard.updating import UpdateWizard
from bot.usecases.xp.ledger_wording import cost
from cogs.kit.numbers import packed
from cogs.kit.text import bold, clip, plain
from core_rules.character.ledger import Kind, LedgerEntry
from core_rules.engine.steps.stats import StatStep
from core_rules.play.effects import Change
from core_rules.play.levels import features_gained
from core_rules.rulebook.differences import rule_changes
from core_rules.text.cleaning import one_line
from core_rules.text.phrases import amount_of
from core_rules.wording.sheets import HAD

# With every letter escaped, a text's old and new words still fit on one page.
_LONGEST_TEXT = 300


def update_lines(wizard: UpdateWizard) -> list[str]:
    """The changes to the character and its ledger, then those to the rules that it plays by."""
    changes = _change_lines(wizard)
    lines = ["### What changes", *(changes or ["Nothing on the sheet."]), *_ledger_lines(wizard)]
    had = {
        key
        for sheet in (wizard.played, wizard.outcome.sheet)
        for key, level in sheet.evaluation.held.items()
        if level
    }
    if rules := rule_changes(wizard.played.made_under, wizard.game, had):
        lines += ["### In the rules", *(f"- {plain(line)}" for line in rules)]
    return lines


def _change_lines(wizard: UpdateWizard) -> list[str]:
    """The choices, then what is new in each list, then the rest."""
    lines, others = [], []
    derived = {each.id for each in wizard.game.definition.derived}
    added: dict[str, list[str]] = {}
    for change in wizard.outcome.changes:
        step = wizard.game.step_for(change.key)
        if isinstance(step, StatStep) and (change.was, change.now) == (None, HAD):
            stat = step.stat_of.get(change.key)  # an own entry is not among these
            name = step.name_within(stat) if stat else change.name
            added.setdefault(f"New in {step.name}", []).append(name)
        elif change.key in wizard.game.steps_by_id:
            lines.append(_change_line(change))
        elif change.now is None and change.key in derived:
            others.append(f"{plain(change.name)}: {plain(change.before)} → **no longer listed**")
        else:
            others.append(_change_line(change))
    if features := features_gained(wizard.played, wizard.outcome.sheet):
        added["New features"] = features
    if features := features_gained(wizard.outcome.sheet, wizard.played):
        added["Features lost"] = features
    for title, names in added.items():
        first, *rest = packed([plain(name) for name in names], _LONGEST_TEXT)
        lines += [f"{bold(title + ':')} {first}", *rest]
    return lines + others


def _change_line(change: Change) -> str:
    before, after = (clip(one_line(text), _LONGEST_TEXT) for text in (change.before, change.after))
    if change.was is None:
        return f"{plain(change.name)}: {bold(after)}"
    return f"{plain(change.name)}: {plain(before)} → {bold(after)}"


def _ledger_lines(wizard: UpdateWizard) -> list[str]:
    outcome, xp_name = wizard.outcome, wizard.game.xp_name
    lines = [plain(_undone_text(wizard, total)) for total in outcome.reversed]
    for own in outcome.now_listed.values():
        lines.append(plain(f"The {own.name} that was written in becomes the game's own, at no cost."))
    for entry in outcome.not_refunded:
        lines.append(plain(f"Of that, {cost([entry], outcome.sheet)} stays spent: {entry.reason}."))
    if outcome.xp_due:
        lines.append(plain(f"For spare points: {amount_of(outcome.xp_due, xp_name, signed=True)}."))
    if xp := outcome.xp_to_catch_up:
        lines.append(plain(f"To reach the starting level: {amount_of(xp, xp_name, signed=True)}."))
    if (held_back := outcome.spare_xp_change - outcome.xp_due) > 0:
        lines.append(
            plain(f"Spare points gave {amount_of(held_back, xp_name)} before, which is not paid twice.")
        )
    if not lines:
        return []
    before, after = wizard.played.progress.xp, outcome.sheet.progress.xp
    if before != after:
        lines.append(f"In hand: {before:,} → {bold(amount_of(after, xp_name))}")
    return ["### In the ledger", *lines]


def _undone_text(wizard: UpdateWizard, total: LedgerEntry) -> str:
    what = f"{wizard.played.name_of(str(total.stat))} {total.points:+}"
    if total.kind is Kind.ADJUSTMENT:
        return f"A GM's adjustment, {what}, is undone."
    if total.pool is not None:
        return f"{what} is refunded to its pool."
    return f"{what} is refunded: {amount_of(-total.xp, wizard.game.xp_name)}."
