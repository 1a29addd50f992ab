"""The last page: the whole character, whether it can be finished, and the way to each step."""

from dataclasses import replace

from discord import SelectOption

from bot.usecases.wizard.state import Wizard
from bot.usecases.wizard.updating import UpdateWizard
from cogs.kit.numbers import body_lines, counter_text, headed
from cogs.kit.routes import Route
from cogs.kit.text import bold, chunks, clip, length, page_of, paginate, plain, text_pages
from cogs.kit.update_changes import update_lines
from cogs.kit.widgets import (
    AMBER,
    GREEN,
    MENU_SIZE,
    PRIMARY,
    SECONDARY,
    SUCCESS,
    Part,
    button,
    menu,
    option,
    row,
)
from cogs.wizard.frame import BODY_ROOM, Frame, gm_note, navigation
from cogs.wizard.page import Page
from core_rules.creation.decisions import open_decisions
from core_rules.engine.sharing import Balance
from core_rules.engine.steps.scaled import ScaledStep
from core_rules.engine.steps.stats import StatStep
from core_rules.engine.steps.step import Step
from core_rules.play.layout import LaidOut
from core_rules.play.levels import features_named_by_entries
from core_rules.play.outline import Block, Cluster, Style, outline
from core_rules.play.rows import Row
from core_rules.text.phrases import amount_of, listed
from core_rules.updates.further import level_pools

_FINDINGS_ROOM = 300
_FOR_PLAY = (Style.ACTIONS, Style.COUNTERS)
_MOST_STEPS_NAMED = 3
_LONGEST_LABEL = 34


def review_page(wizard: Wizard, page_number: int) -> Page:
    """The sheet, with what stands in the way beside Finish. What has no room there is at the top."""
    character_id, verdict, frame = wizard.character.id, wizard.verdict, Frame(wizard)
    findings = [f"⛔ {plain(problem)}" for problem in verdict.problems]
    findings += [f"⚠️ {plain(warning)}" for warning in verdict.warnings]
    findings = [clip(finding, BODY_ROOM - 1) for finding in findings]
    beside_finish = paginate(findings, _FINDINGS_ROOM, length)[0]
    at_the_top = findings[len(beside_finish) :]
    if at_the_top:
        beside_finish.append(f"…and {len(at_the_top)} more, listed at the top")
    lines = update_lines(wizard) if isinstance(wizard, UpdateWizard) else _character_lines(wizard)
    pages = text_pages([*at_the_top, *lines], BODY_ROOM)
    text, page_number = page_of(pages, page_number)

    undecided = _undecided(wizard)
    title, advice = _title_and_advice(wizard, undecided)
    finish = button("Finish", Route.FINISH(character_id), SUCCESS, enabled=verdict.legal)
    random = None if verdict.legal else button("Random for the rest", Route.RANDOM_BUILD(character_id, True))
    is_settled = verdict.legal and not undecided
    room = frame.room
    room.take(text)
    status = [
        room.take(f"### {title}"),
        gm_note(wizard, room),
        room.fit(beside_finish, 2 * _FINDINGS_ROOM),
        room.take(advice),
    ]
    return frame.page(
        body=[text, room.fit(_reason_lines(wizard), room.left)],
        part=(page_number, len(pages)),
        status=status,
        controls=[_way_on(wizard, undecided), *_step_menus(wizard)],
        extras=[row(random)],
        navigation=navigation(wizard, finish),
        colour=GREEN if is_settled and not wizard.draft.gm_note else AMBER,
        is_settled=is_settled,
    )


def _reason_lines(wizard: Wizard) -> list[str]:
    """Why Suggested chose as it did, with one line for each step."""
    by_step: dict[str, list[str]] = {}
    for reason in wizard.reasons:
        by_step.setdefault(reason.step.name, []).append(reason.why)
    lines = [f"-# 💡 {bold(name)}: {plain(' '.join(whys))}" for name, whys in by_step.items()]
    return headed("### Why these were suggested", lines)


def _undecided(wizard: Wizard) -> list[Step]:
    """The steps that have points left or lack an answer. Skipping one with nothing to spend decides it."""
    in_the_shop = {balance.pool.id for balance in _to_spend_next(wizard)}
    findings = [each for each in wizard.verdict.findings if each.key not in in_the_shop]
    unsettled = {each.step_id for each in findings if each.is_open_decision}
    for decision in open_decisions(wizard.final):
        step = decision.step
        if (
            step.optional
            and not wizard.build.npc
            and (step.id not in wizard.pages or _has_numbers_to_give(wizard, step))
        ):
            unsettled.add(step.id)
    return [step for step in wizard.open_steps if step.id in unsettled]


def _to_spend_next(wizard: Wizard) -> list[Balance]:
    """The points that a new character's levels have brought. Finish opens the shop on them."""
    return [] if wizard.character.open_update else level_pools(wizard.sheet)


def _has_numbers_to_give(wizard: Wizard, step: Step) -> bool:
    """Points or an array of its own. What is left of a shared pool is judged where it is last drawn on."""
    if not isinstance(step, StatStep | ScaledStep):
        return False
    balances = wizard.assess(wizard.final.build, step).balances_of(step)
    has_points = any(each.left > 0 and each.pool in step.budget_pools for each in balances)
    return has_points or (isinstance(step, StatStep) and bool(step.arrays))


def _character_lines(wizard: Wizard) -> list[str]:
    lines = [f"{plain(step)}: {bold(name)}" for step, name in wizard.sheet.choices]
    if wizard.verdict.xp and wizard.verdict.legal:
        lines.append(_starting_xp(wizard))
    # Actions, and all but the chief counters, only repeat the things that they come from.
    laid_out = LaidOut(wizard.sheet)
    said = features_named_by_entries(wizard.sheet)
    blocks = [_as_reviewed(each, said) for each in outline(laid_out) if each.style not in _FOR_PLAY]
    named = {each.stat.name for block in blocks for each in block.rows}
    lines += [counter_text(counter) for counter in laid_out.counters if counter.name not in named]
    return [*lines, *body_lines(wizard.sheet, blocks)]


def _as_reviewed(block: Block, features_said: set[str]) -> Block:
    """Only what the character has: no skill that was not taken, and no text that is not written."""
    if block.style is Style.TOTALS and (taken := [row for row in block.rows if row.label]):
        block = replace(block, clusters=[Cluster("", taken)])
    if block.style is Style.ENTRIES and not block.is_belongings:
        clusters = []
        for cluster in block.clusters:
            rows = [row for row in cluster.rows if not _is_repeat(row, block, features_said)]
            clusters.append(replace(cluster, rows=rows))
        block = replace(block, clusters=clusters)
    return replace(block, is_described=False, unwritten=block.unwritten if block.texts else ())


def _is_repeat(row: Row, block: Block, features_said: set[str]) -> bool:
    """Whether another line says it, as "Magic Initiate (Wizard)" does for one level of Magic Initiate."""
    if row.stat.id in features_said:
        return True
    kinds = [other for other in block.rows if other.stat.name.startswith(f"{row.stat.name} (")]
    return bool(row.text and kinds) and not row.is_own and row.value == len(kinds)


def _title_and_advice(wizard: Wizard, undecided: list[Step]) -> tuple[str, str]:
    if not wizard.verdict.legal:
        return "Not legal yet", ""
    if wizard.draft.gm_note:
        return "Sent back by a GM", "Change what was asked, and press **Finish** when that is settled."
    if wizard.character.update_waits:
        return "Waiting for a GM", "You will be told. Changing an answer withdraws the update."
    names = plain(listed([step.name for step in undecided], most=_MOST_STEPS_NAMED))
    if wizard.character.open_update:
        title = "Still to decide" if undecided else "Ready to update"
        advice = "Nothing changes until you press **Finish**."
        if undecided:
            advice = f"{names} can wait. {advice}"
        if wizard.draft.levelling and (in_shop := level_pools(wizard.sheet)):
            pool_names = [each.pool.name for each in in_shop]
            advice += f" Then you spend {plain(listed(pool_names, most=3))}."
        return title, advice
    if undecided:
        return "Still to decide", f"{names} can wait: **Finish** keeps the character as it is."
    if pools := [balance.pool.name for balance in _to_spend_next(wizard)]:
        return "Nearly ready", f"Press **Finish**, and then spend your {plain(listed(pools))} in the shop."
    # A phone shows only the end of the review, and Suggested may have chosen all that is above it.
    headline = LaidOut(wizard.sheet).headline
    return "Ready to play", f"Press **Finish** to keep this {bold(headline) if headline else 'character'}."


def _step_menus(wizard: Wizard) -> list[Part]:
    """Every step that can be opened, with its first problem. Those that have one come first."""
    steps = sorted(wizard.open_steps, key=lambda step: wizard.final.verdict_of(step).legal)
    placeholder = "Change a step…" if wizard.verdict.legal else "Go to a step…"
    menus: list[Part] = []
    for some in chunks([_step_option(wizard, step) for step in steps], MENU_SIZE):
        menus.append(menu(Route.OPEN_STEP(wizard.character.id), placeholder, some))
        placeholder = "More steps…"
    return menus


def _step_option(wizard: Wizard, step: Step) -> SelectOption:
    verdict, token = wizard.final.verdict_of(step), wizard.token(step.id)
    if verdict.problems:
        return option(step.name, token, f"⛔ {verdict.problems[0]}")
    if verdict.warnings:
        return option(step.name, token, f"⚠️ {verdict.warnings[0]}")
    if step.is_skipped(wizard.build):
        return option(step.name, token, "Skipped")
    return option(step.name, token)


def _way_on(wizard: Wizard, undecided: list[Step]) -> Part:
    """To the first problem, or else the first open decision, or else the optional steps at the end."""
    broken = [step for step in wizard.open_steps if not wizard.final.verdict_of(step).legal]
    steps = broken or [step for step in undecided if step.id in wizard.pages]
    if steps:
        label = f"Go to {steps[0].name}"
    elif steps := [step for step in wizard.open_steps if step.id not in wizard.pages]:
        names = [step.name for step in steps]
        label = f"Add {listed(names, most=_MOST_STEPS_NAMED)}"
        if len(label) > _LONGEST_LABEL:
            label = f"Add {listed(names, most=1)}"
    else:
        return None
    style = SECONDARY if steps[0].on_request and not broken else PRIMARY
    return row(button(label, Route.GO_TO(wizard.character.id, wizard.token(steps[0].id)), style))


def _starting_xp(wizard: Wizard) -> str:
    xp = wizard.verdict.xp
    amount, spare = bold(amount_of(xp, wizard.game.xp_name)), xp - wizard.game.starting_xp
    if spare > 0:
        return f"Starts with {amount}, {spare:,} of it from spare points."
    return f"Starts with {amount}."
