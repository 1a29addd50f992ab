"""The moves that set scores with the controls. They name a stat by `handle_of` its id."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.application.request import Request
from bot.usecases.wizard.drafts import move
from bot.usecases.wizard.state import OUTDATED, Wizard, handle_of
from core_rules.errors import Refusal
from core_rules.text.cleaning import name_key
from core_rules.text.names import suggestion
from core_rules.text.phrases import quoted
from core_rules.wording.problems import worded


@move
def focus_on(request: Request, wizard: Wizard, token: int, handle: str) -> Wizard:
    """Take a stat in hand."""
    wizard = wizard.on_page_of(token)
    return wizard.holding(wizard.stat_named(handle).id)


@move
def find(request: Request, wizard: Wizard, token: int, typed: str) -> Wizard:
    """List the stats whose names, or else descriptions, hold the text, and take the closest in hand."""
    wizard = wizard.on_page_of(token)
    stats, wanted = wizard.scoring.stats, name_key(typed)
    found = [stat for stat in stats if any(wanted in name_key(name) for name in stat.spellings)]
    if not found:
        found = [stat for stat in stats if wanted in name_key(stat.description)]
    if not found:
        hint = suggestion(typed, [stat.name for stat in stats])
        return wizard.refused(f"Nothing in {wizard.scoring.step.name} is called {quoted(typed)}. {hint}")
    found.sort(key=lambda stat: (name_key(stat.name) != wanted, not name_key(stat.name).startswith(wanted)))
    return replace(wizard.holding(found[0].id), found=found)


@move
def nudge(request: Request, wizard: Wizard, token: int, handle: str, change: int) -> Wizard:
    """Move one number up or down by a step, and keep its stat in hand."""
    wizard = wizard.on_page_of(token)
    scoring = wizard.scoring
    stat = scoring.step.stat_of.get(handle) or wizard.stat_named(handle)
    for offered in scoring.moves(stat):
        if (handle_of(offered.key), offered.change) != (handle, change):
            continue
        if offered.refusal:
            return wizard.refused(worded(offered.refusal))
        score = scoring.evaluation.chosen[offered.key] + change
        return wizard.holding(stat.id).with_scores({offered.key: score})
    raise Refusal(OUTDATED)


@move
def set_score(request: Request, wizard: Wizard, token: int, handle: str, written: str) -> Wizard:
    """Set one stat's score, and take the next stat in hand. An entry of a list stays in hand."""
    wizard = wizard.on_page_of(token)
    scoring, stat = wizard.scoring, wizard.stat_named(handle)
    place = [each.id for each in scoring.stats].index(stat.id)
    if scoring.step.kind != "list":
        place = min(place + 1, len(scoring.stats) - 1)
    return wizard.holding(scoring.stats[place].id).with_scores(scoring.read({stat.id: written}))


@move
def set_scores(request: Request, wizard: Wizard, token: int, typed: Mapping[str, str]) -> Wizard:
    """Set the scores of several stats, and keep the last in hand."""
    wizard = wizard.on_page_of(token)
    written = {wizard.stat_named(handle).id: text for handle, text in typed.items()}
    return wizard.holding(list(written)[-1]).with_scores(wizard.scoring.read(written))


@move
def set_by_score(
    request: Request, wizard: Wizard, token: int, shown: Sequence[str], picked: Mapping[str, Sequence[str]]
) -> Wizard:
    """Give each score to the stats picked for it. One that was unticked goes back to its start."""
    wizard = wizard.on_page_of(token)
    scoring = wizard.scoring
    written = {}
    for stat in scoring.stats:
        scores = [score for score, handles in picked.items() if handle_of(stat.id) in handles]
        # The form opens with the present scores ticked, so a second tick is the new score.
        new_scores = [score for score in scores if score != scoring.text_of(stat)]
        if len(new_scores) > 1:
            raise Refusal(f"{stat.name} was given both {new_scores[0]} and {new_scores[1]}. Give it one.")
        if new_scores:
            written[stat.id] = new_scores[0]
        elif not scores and stat.id in shown and scoring.text_of(stat) in picked:
            written[stat.id] = scoring.start_text(stat)
    return wizard.with_scores(scoring.read(written))
