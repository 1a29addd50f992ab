"""The menus and buttons on a page of scores."""

from discord import SelectOption

from bot.usecases.wizard.state import Wizard
from cogs.kit.routes import Route
from cogs.kit.text import chunks, clip
from cogs.kit.widgets import MENU_SIZE, Part, button, menu, option, row
from cogs.wizard import forms, stat_lists
from core_rules.creation.scoring import Scoring, premade_start
from core_rules.model.build import Scores
from core_rules.steps.scored import ScoredStep

PREMADE, QUICK_SET = "premade", "set"


def score_controls(wizard: Wizard) -> list[Part]:
    """From the top: which stat, its score, its nudges, and the ways to set many at once."""
    character_id, token = wizard.character.id, wizard.token()
    find = by_score = None
    if stat_lists.is_long(wizard):
        find = button("Find", Route.ASK_FIND(character_id, token))
    if forms.scores_to_give(wizard):
        by_score = button("Set several", Route.ASK_BY_SCORE(character_id, token))
    return [
        stat_lists.section_menu(wizard, Route.FOCUS(character_id, token)),
        *_stat_and_score_menus(wizard),
        *_nudges(wizard),
        row(by_score, find),
        _shortcut_menu(wizard),
        row(
            button("Type scores", Route.TYPE(character_id, token)),
            button("Random", Route.RANDOM(character_id, token)),
        ),
    ]


def balance(step: ScoredStep, left: int) -> str:
    """Such as "3 points left" or "5 AP over budget"."""
    if left < 0:
        return f"{step.points(-left)} over budget"
    return f"{step.points(left)} left"


def _stat_and_score_menus(wizard: Wizard) -> list[Part]:
    character_id, token = wizard.character.id, wizard.token()
    scoring, stat = wizard.scoring, wizard.stat_in_hand
    targets = scoring.targets(stat)
    if not targets:
        # There are too many scores for a menu, so picking stats opens a form for their numbers.
        options = _stat_options(wizard, chosen_id=None)
        custom_id, most = Route.ASK_NUMBERS(character_id, token), forms.MOST_FIELDS
        return [stat_lists.menu_of_several(custom_id, f"Pick up to {most} to set…", options, most)]
    scores = [option(target.text, target.text, _outcome(scoring, target.scores)) for target in targets]
    return [
        menu(Route.FOCUS(character_id, token), "Pick one to change…", _stat_options(wizard, stat.id)),
        menu(Route.SET_SCORE(character_id, token, stat.id), f"Set {stat.name} to…", scores),
    ]


def _stat_options(wizard: Wizard, chosen_id: str | None) -> list[SelectOption]:
    group_of = {stat.id: group.title for group in stat_lists.groups(wizard) for stat in group.stats}
    options = []
    for stat in wizard.found[:MENU_SIZE] or stat_lists.open_section(wizard).stats:
        label = f"{stat.name} {wizard.scoring.text_of(stat)}"
        hint = " · ".join(filter(None, [group_of.get(stat.id), stat.description]))
        options.append(option(label, stat.id, hint, chosen=stat.id == chosen_id))
    return options


def _outcome(scoring: Scoring, changes: Scores) -> str:
    left = scoring.left_after(changes)
    if left is None:
        return ""
    return balance(scoring.step, left)


def _nudges(wizard: Wizard) -> list[Part]:
    stat, token = wizard.stat_in_hand, wizard.token()
    buttons = []
    for move in wizard.scoring.moves(stat):
        sign = "+" if move.change > 0 else "−"
        label = _short_name(wizard) if move.label == stat.name else move.label
        custom_id = Route.NUDGE(wizard.character.id, token, move.key, move.change)
        buttons.append(button(f"{sign} {label}", custom_id, enabled=move.refusal is None))
    return [row(*pair) for pair in chunks(buttons, 2)]


def _short_name(wizard: Wizard) -> str:
    """For the stat in hand, since two whole names do not fit side by side on a phone."""
    name = wizard.stat_in_hand.name
    if sum(stat.name[:3] == name[:3] for stat in wizard.scoring.step.all_stats) == 1:
        return name[:3]
    return clip(name, 10)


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
        if made := premade_start(wizard.game, chosen, wizard.build):
            scores = " ".join(step.show(stat.id, made.scores) for stat in step.all_stats)
            hint = _with_spare_points(wizard.scoring, made.scores, scores)
            options.append(option(f"Pre-made {chosen.name}", f"{PREMADE}:{wizard.token(choice.id)}", hint))
    return options


def _quick_set_options(scoring: Scoring) -> list[SelectOption]:
    options = []
    for index, quick_set in scoring.quick_sets().items():
        hint = _with_spare_points(scoring, scoring.in_order(quick_set.scores), quick_set.note)
        options.append(option(quick_set.text, f"{QUICK_SET}:{index}", hint))
    return options


def _with_spare_points(scoring: Scoring, scores: Scores, hint: str) -> str:
    left = scoring.left_after(scores)
    if not left:
        return hint
    return " · ".join(filter(None, [balance(scoring.step, left), hint]))
