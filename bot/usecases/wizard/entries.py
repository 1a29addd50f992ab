"""The moves that take entries from a list, hand out an array, and write texts and own entries."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.application.request import Request
from bot.usecases.wizard.drafts import move
from bot.usecases.wizard.state import OUTDATED, Wizard
from core_rules.character.build import Scores, own_key
from core_rules.creation.written_entries import listed_option_problems, read_entry
from core_rules.errors import Refusal
from core_rules.text.cleaning import one_line, paragraphs
from core_rules.text.names import within
from core_rules.wording.problems import refusal_of


@move
def take(
    request: Request, wizard: Wizard, token: int, added: Sequence[str], removed: Sequence[str]
) -> Wizard:
    """Take the first level of some entries, and drop others altogether. The last one taken stays in hand."""
    wizard = wizard.on_page_of(token)
    scoring = wizard.scoring
    scores = {wizard.stat_named(handle).id: 0 for handle in removed}
    for stat in map(wizard.stat_named, added):
        scores[stat.id] = scoring.evaluation.chosen[stat.id] or scoring.first_level(stat)
        if problems := scoring.out_of_reach(stat, scores):
            raise refusal_of(problems)
    if not scores:
        return wizard
    return _with_picks(wizard, scores)


@move
def raise_to(request: Request, wizard: Wizard, token: int, levels: Mapping[str, int]) -> Wizard:
    """Set the levels of some entries, by handle."""
    wizard = wizard.on_page_of(token)
    scores = {}
    for handle, level in levels.items():
        stat = wizard.stat_named(handle)
        scores[stat.id] = level
        if problems := wizard.scoring.out_of_reach(stat, scores):
            raise refusal_of(problems)
    return _with_picks(wizard, scores)


def _with_picks(wizard: Wizard, scores: Scores) -> Wizard:
    """The pick that spends a list's last point moves on, as a choice does."""
    had_points = any(balance.left > 0 for balance in wizard.scoring.balances)
    wizard = wizard.holding(list(scores)[-1]).with_scores(scores)
    is_full = not any(balance.left for balance in wizard.scoring.balances)
    if had_points and is_full and wizard.scoring.verdict.legal:
        return wizard.at(next(page for page in wizard.later_pages if not _is_done(wizard, page)))
    return wizard


def _is_done(wizard: Wizard, page: str) -> bool:
    """Whether the player has been there already, and has left nothing open."""
    step = wizard.game.steps_by_id.get(page)
    return (
        step is not None and step.is_touched(wizard.build) and not wizard.assessment.verdict_of(step).findings
    )


@move
def turn_to_number(request: Request, wizard: Wizard, token: int, number: int) -> Wizard:
    """Take one of an array's numbers in hand."""
    return wizard.on_page_of(token).holding_number(number)


@move
def give_number(
    request: Request, wizard: Wizard, token: int, number: int, added: Sequence[str], removed: Sequence[str]
) -> Wizard:
    """Change which stats have one of an array's numbers. Once enough do, the next number comes to hand."""
    wizard = wizard.on_page_of(token)
    placing = wizard.placing
    if placing is None or number not in placing.holders:
        raise Refusal(OUTDATED)
    added_ids = [wizard.stat_named(handle).id for handle in added]
    if not placing.scores.keys() >= set(added_ids):
        raise Refusal(OUTDATED)
    removed_ids = [wizard.stat_named(handle).id for handle in removed]
    wizard = wizard.with_placed(placing.given(number, added_ids, removed_ids))
    if wizard.placing is None:
        return wizard
    return wizard.holding_number(wizard.placing.after(number))


@move
def write_texts(request: Request, wizard: Wizard, token: int, typed: Mapping[str, str]) -> Wizard:
    """Set some of a step's texts, by field id. A blank one is removed."""
    wizard = wizard.on_page_of(token)
    fields = {field.id: field for field in wizard.text_fields}
    # The rules may have dropped a field while its form was open. That must not lose the others.
    known = {key: text for key, text in typed.items() if key in fields}
    if not known:
        raise Refusal(OUTDATED)
    texts = dict(wizard.build.texts)
    for key, text in known.items():
        tidied = paragraphs(text) if fields[key].long else one_line(text)
        texts[key] = within(tidied, fields[key].most, fields[key].name)
        if problems := listed_option_problems(wizard.game, key, texts[key]):
            raise refusal_of(problems)
    written = {key: text for key, text in texts.items() if text}
    return wizard.with_build(replace(wizard.build, texts=written))


@move
def write_own(request: Request, wizard: Wizard, token: int, handle: str, typed: Mapping[str, str]) -> Wizard:
    """Write in an entry, or rewrite the one that `handle` names. A refused form is kept for correcting."""
    wizard = wizard.on_page_of(token)
    scoring = wizard.scoring
    replaced_key = wizard.own_key_named(handle) if handle else ""
    try:
        entry = read_entry(scoring, typed, replaced_key)
    except Refusal as refusal:
        advice = "Nothing changed. Open the form again to correct what you typed."
        return replace(wizard.keeping_form(handle, typed).refused(*refusal.reasons), aside=advice)
    key = own_key(scoring.step.id, entry.name)
    build = wizard.build
    if replaced_key and replaced_key != key:
        build = build.without_own(replaced_key)
    wizard = wizard.keeping_form(handle, {}).holding(key)
    return wizard.with_build(build.with_own(scoring.step.id, entry))


@move
def remove_own(request: Request, wizard: Wizard, token: int, handle: str) -> Wizard:
    """Remove an entry that the player wrote in."""
    wizard = wizard.on_page_of(token)
    return wizard.with_build(wizard.build.without_own(wizard.own_key_named(handle)))
