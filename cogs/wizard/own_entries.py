"""The buttons and the form for entries that a player writes in."""

from typing import Any

from discord import ui

from bot.usecases.wizard.state import Wizard, handle_of
from cogs.kit.forms import Form
from cogs.kit.routes import Route
from cogs.kit.widgets import MENU_SIZE, PRIMARY, SECONDARY, Part, button, field, option, row
from core_rules import limits
from core_rules.creation import written_entries
from core_rules.creation.scoring import Scoring
from core_rules.creation.written_entries import LINK, NAME, NOTE, SCORE
from core_rules.engine.steps.stats import StatStep
from core_rules.text.phrases import listed


def write_in_button(wizard: Wizard) -> ui.Button[Any] | None:
    """It stands out where writing one in is the only thing to do."""
    scoring = wizard.scoring
    if scoring.own_terms is None:
        return None
    style = SECONDARY if scoring.stats else PRIMARY
    return button("Write your own", Route.ASK_OWN(wizard.character.id, wizard.token(), ""), style)


def edit_buttons(wizard: Wizard) -> Part:
    """Edit and Remove, if the stat in hand is one of the player's own."""
    if not wizard.scoring.stats or wizard.stat_in_hand.id not in wizard.scoring.evaluation.own:
        return None
    arguments = (wizard.character.id, wizard.token(), handle_of(wizard.stat_in_hand.id))
    return row(
        button("Edit", Route.ASK_OWN(*arguments)),
        button("Remove", Route.REMOVE_OWN(*arguments)),
    )


def own_entry_form(wizard: Wizard, handle: str) -> Form | None:
    """The form for a new entry, or for the one that `handle` names."""
    scoring = wizard.scoring
    step, terms = scoring.step, scoring.own_terms
    if terms is None or not isinstance(step, StatStep):
        return None
    values = _opening_values(wizard, handle)
    example = f"Such as {terms.example}" if terms.example else ""
    fields = [field(NAME, "Name", values.get(NAME, ""), most=limits.NAME, hint=example, required=True)]
    if terms.links:
        fields.append(_link_field(scoring, step, values.get(LINK, "")))
    if written_entries.asks_for_score(step):
        left = f"{scoring.points(scoring.left)} left" if scoring.left and len(scoring.balances) == 1 else ""
        fields.append(field(SCORE, terms.score_name, values.get(SCORE, ""), most=limits.NAME, hint=left))
    fields.append(field(NOTE, "What it does", values.get(NOTE, ""), most=limits.DESCRIPTION, long=True))
    return Form(terms.name, Route.WRITE_OWN(wizard.character.id, wizard.token(), handle), *fields)


def _opening_values(wizard: Wizard, handle: str) -> dict[str, str]:
    refused = wizard.draft.refused_form
    if refused and (refused.page, refused.handle) == (wizard.draft.page, handle):
        return refused.typed
    if not handle:
        return {}
    entry = wizard.scoring.evaluation.own[wizard.own_key_named(handle)]
    score = wizard.scoring.text_of(wizard.stat_named(handle))
    return {NAME: entry.name, NOTE: entry.note, LINK: entry.linked or "", SCORE: score}


def _link_field(scoring: Scoring, step: StatStep, linked: str) -> ui.Label[Any]:
    """A menu, or a box if there are too many stats for one. The character's best come first."""
    names, values = step.link_choices(scoring.evaluation), scoring.evaluation.values
    keys = sorted(names, key=lambda key: -values[key])
    if not 0 < len(keys) <= MENU_SIZE:
        hint = f"Type its name, such as {listed([names[key] for key in keys[:3]], 'or')}" if keys else ""
        return field(LINK, "Linked to", names.get(linked, linked), most=limits.NAME, hint=hint, required=True)
    options = [option(names[key], key, chosen=key == linked) for key in keys]
    return ui.Label(text="Linked to", component=ui.Select(custom_id=LINK, options=options))
