"""The menus and buttons on a page of scores."""

from collections.abc import Iterator

from discord import SelectOption

from bot.usecases.wizard.state import Wizard, handle_of
from cogs.kit.routes import Route
from cogs.kit.text import chunks
from cogs.kit.widgets import MENU_SIZE, PRIMARY, Part, button, menu, option, row
from cogs.wizard import forms, own_entries, stat_facts, stat_lists
from cogs.wizard.pools import left_in_words, outcome
from cogs.wizard.roll_page import roll_button
from core_rules.character.build import Scores
from core_rules.creation.scoring import Scoring
from core_rules.engine.premade import premade_start

PREMADE, QUICK_SET = "premade", "set"
# With more stats than this, a player sets a few of them, not each in turn.
_MOST_SET_IN_TURN = 12


def score_controls(wizard: Wizard) -> tuple[list[Part], Iterator[Part]]:
    """Which stat, its score and the ways to set many at once; then what waits behind More."""
    character_id, token = wizard.character.id, wizard.token()
    by_score = edit_again = None
    if forms.scores_to_give(wizard):
        by_score = button("Set several", Route.ASK_BY_SCORE(character_id, token))
    if wizard.refused_numbers:
        edit_again = button("Edit again", Route.ASK_NUMBERS(character_id, token), PRIMARY)
    scores, is_begun = score_menu(wizard), wizard.scoring.step.is_touched(wizard.build)
    controls = [
        stat_lists.section_menu(wizard, Route.FOCUS(character_id, token)),
        _stat_menu(wizard, has_score_menu=scores is not None),
        scores,
        row(edit_again),
        *([] if scores else _nudges(wizard)),  # a menu of every score does all that they do
        row(by_score),
        *([] if is_begun else _ways_to_begin(wizard)),
        own_entries.edit_buttons(wizard),
        typing_button(wizard),
        row(own_entries.write_in_button(wizard)),
        row(stat_lists.find_button(wizard)),
    ]
    return controls, _extras(wizard, is_begun, has_score_menu=scores is not None)


def _extras(wizard: Wizard, is_begun: bool, has_score_menu: bool) -> Iterator[Part]:
    if is_begun:
        yield from _ways_to_begin(wizard)
    if has_score_menu:
        yield from _nudges(wizard)
    yield random_button(wizard)


def _ways_to_begin(wizard: Wizard) -> list[Part]:
    """Each replaces every score, so they are in front only until one is set."""
    return [_shortcut_menu(wizard), row(roll_button(wizard))]


def typing_button(wizard: Wizard) -> Part:
    return row(button("Type scores", Route.TYPE(wizard.character.id, wizard.token())))


def random_button(wizard: Wizard) -> Part:
    return row(button("Random", Route.RANDOM(wizard.character.id, wizard.token())))


def score_menu(wizard: Wizard) -> Part:
    """Every score for the stat in hand, with what it would leave. None, if there are too many for a menu."""
    scoring, stat = wizard.scoring, wizard.stat_in_hand
    scores = [option(each.text, each.text, outcome(scoring, each.scores)) for each in scoring.targets(stat)]
    custom_id = Route.SET_SCORE(wizard.character.id, wizard.token(), handle_of(stat.id))
    return menu(custom_id, f"Set {stat.name} to…", scores)


def _stat_menu(wizard: Wizard, has_score_menu: bool) -> Part:
    """Picking stats opens a form for their numbers, unless one is picked and a menu can list its scores."""
    character_id, token, most = wizard.character.id, wizard.token(), forms.MOST_FIELDS
    if not has_score_menu:
        custom_id, placeholder = Route.ASK_NUMBERS(character_id, token), f"Pick up to {most} to set…"
        if len(wizard.scoring.stats) == 1:
            placeholder = "Pick it to type a number…"
    elif len(wizard.scoring.stats) > _MOST_SET_IN_TURN:
        custom_id, placeholder = Route.PICK_STATS(character_id, token), f"Pick up to {most} to set…"
    else:
        options = _stat_options(wizard, wizard.stat_in_hand.id)
        return menu(Route.FOCUS(character_id, token), "Pick one to change…", options)
    return menu(custom_id, placeholder, _stat_options(wizard, None), most=most)


def _stat_options(wizard: Wizard, chosen_id: str | None) -> list[SelectOption]:
    scoring, options = wizard.scoring, []
    for stat in stat_lists.in_view(wizard):
        label, hint = f"{stat.name} {scoring.text_of(stat)}", stat_facts.hint(scoring, stat)
        options.append(option(label, handle_of(stat.id), hint, chosen=stat.id == chosen_id))
    return options


def _nudges(wizard: Wizard) -> list[Part]:
    stat, token = wizard.stat_in_hand, wizard.token()
    buttons = []
    for move in wizard.scoring.moves(stat):
        sign = "+" if move.change > 0 else "−"
        label = str(abs(move.change)) if move.label == stat.name else move.label
        custom_id = Route.NUDGE(wizard.character.id, token, handle_of(move.key), move.change)
        buttons.append(button(f"{sign} {label}", custom_id, enabled=move.refusal is None))
    return [row(*pair) for pair in chunks(buttons, 2)]


def _shortcut_menu(wizard: Wizard) -> Part:
    premade, quick_sets = _premade_options(wizard), _quick_set_options(wizard.scoring)
    if premade and quick_sets:
        placeholder = "Pre-made or quick set…"
    elif premade:
        placeholder = "Pre-made scores…"
    else:
        placeholder = "Quick set…"
    options = [*premade[: MENU_SIZE - len(quick_sets)], *quick_sets]
    return menu(Route.SHORTCUT(wizard.character.id, wizard.token()), placeholder, options)


def _premade_options(wizard: Wizard) -> list[SelectOption]:
    step = wizard.scoring.step
    options = []
    for choice in wizard.game.choice_steps:
        chosen = choice.chosen(wizard.build)
        if chosen is None or chosen.scores.keys().isdisjoint(step.names):
            continue
        if made := premade_start(wizard.game, chosen, wizard.build, wizard.assessment.evaluation):
            scores = {key: score for key, score in made.scores.items() if key in step.names}
            text = " ".join(step.show(stat.id, scores) for stat in step.all_stats if stat.id in scores)
            hint = _with_spare_points(wizard.scoring, scores, text)
            options.append(option(f"Pre-made {chosen.name}", f"{PREMADE}:{wizard.token(choice.id)}", hint))
    return options


def _quick_set_options(scoring: Scoring) -> list[SelectOption]:
    options = []
    for index, quick_set in scoring.quick_sets().items():
        hint = _with_spare_points(scoring, scoring.in_order(quick_set.scores), quick_set.note)
        options.append(option(quick_set.text, f"{QUICK_SET}:{index}", hint))
    return options


def _with_spare_points(scoring: Scoring, scores: Scores, hint: str) -> str:
    balances = scoring.balances_after(scores)
    if not balances or not balances[0].left:
        return hint
    return " · ".join(filter(None, [left_in_words(balances[0]), hint]))
