"""A step's scores, and the numbers that follow from them, as the body of its page."""

from bot.usecases.wizard.state import Wizard
from bot.usecases.wizard.updating import UpdateWizard
from cogs.kit.numbers import phrase_lines, stat_lines, stat_phrases
from cogs.kit.text import Room, length, plain
from cogs.wizard import stat_lists
from core_rules.creation.scoring import Scoring
from core_rules.engine.game import Game
from core_rules.engine.steps.scaled import ScaledStep
from core_rules.engine.steps.stats import StatStep
from core_rules.play import sections
from core_rules.play.rows import Row
from core_rules.schema.fields import Stat

# With more stats than this, only those that the player has changed are listed.
_MOST_WITH_BARS = 12
_COMPUTED_ROOM = 600


def lists_every_stat(scoring: Scoring) -> bool:
    return len(scoring.stats) <= _MOST_WITH_BARS


def score_lines(wizard: Wizard, room: Room) -> str:
    """Every score of a short step, or those of a long one that are not where they start."""
    scoring = wizard.scoring
    step = scoring.step
    if lists_every_stat(scoring):
        rows = sections.rows_of(wizard.game, step, scoring.evaluation)
        # A link would break most lines in two on a phone. The page names that of the stat in hand.
        rows = [row._replace(linked="") if row.linked else row for row in rows]
        rows = _with_beside(scoring, rows)
        return room.fit(stat_lines(rows, focus=wizard.stat_in_hand.id), 1400)
    phrases = []
    for group in stat_lists.groups(scoring):
        title = f"\n{plain(group.title)}: " if group.title else ""
        for stat in group.stats:
            if scoring.text_of(stat) != scoring.start_text(stat) or _is_added(scoring, stat):
                phrases.append(f"{title}{plain(stat.name)} **{scoring.text_of(stat)}**")
                title = ""
    if not phrases:
        return room.take(f"Nothing bought yet among the {len(step.all_stats)} {plain(step.name)}.")
    heading = room.take("**So far**\n")
    # Each group starts a line.
    return heading + room.fit(phrases, 2200, " · ", " in the review").replace(" · \n", "\n").lstrip()


def _with_beside(scoring: Scoring, rows: list[Row]) -> list[Row]:
    """What the sheet puts beside a score, such as its modifier. A phone then has no room for the bar."""
    beside = scoring.game.definition.sheet.beside
    if beside.keys().isdisjoint(scoring.step.names):
        return rows
    derived = {row.stat.id: row for row in sections.derived_rows(scoring.game, scoring.evaluation)}
    found = []
    for row in rows:
        keys = beside.get(row.stat.id, ())
        found.append(row._replace(bar=None, beside=tuple(derived[key] for key in keys if key in derived)))
    return found


def _after_its_score(scoring: Scoring, row: Row) -> Row:
    """A derived stat that the sheet puts beside a score comes with that score, as in "Str 15 (+2)"."""
    game = scoring.game
    for key, beside in game.definition.sheet.beside.items():
        step = game.step_of.get(key)
        if row.stat.id in beside and isinstance(step, StatStep) and scoring.evaluation.in_use(step.id):
            stat = step.stat_of[key]
            stat = stat.model_copy(update={"short": game.definition.sheet.short.get(key, stat.short)})
            score = step.written(scoring.evaluation.values[key])
            return row._replace(stat=stat, text=f"{score} ({row.text})")
    return row


def computed_lines(wizard: Wizard, room: Room) -> str:
    """The Groups and derived stats that follow from this step."""
    step, plan = wizard.scoring.step, wizard.game.plan
    groups = sections.group_rows(step, wizard.scoring.evaluation) if isinstance(step, ScaledStep) else []
    derived = sections.derived_rows(wizard.game, wizard.scoring.evaluation)
    following = plan.derived_from_step(step.id)
    derived = [row for row in derived if row.stat.id in following and not is_hidden(wizard.game, row.stat.id)]
    derived = [_after_its_score(wizard.scoring, row) for row in derived]
    if lists_every_stat(wizard.scoring) and not wizard.placing:
        derived = [row for row in derived if row.stat.id not in step.names]
    if isinstance(wizard, UpdateWizard) and derived:
        # The page knows nothing of gear and purchases, so it leaves what they change to the review.
        built, played = wizard.played.creation.evaluation.values, wizard.played.values
        derived = [row for row in derived if built.get(row.stat.id) == played.get(row.stat.id)]
    text = "\n".join([*phrase_lines(groups), *phrase_lines(derived)])
    if length(text) <= min(_COMPUTED_ROOM, room.left):
        return room.take(text)
    # Too many: run them on, with those that this step feeds directly first.
    derived.sort(key=lambda row: step.names.keys().isdisjoint(plan.names_read_by(row.stat.id)))
    return room.fit(stat_phrases([*groups, *derived]), _COMPUTED_ROOM, " · ", " in the review")


def is_hidden(game: Game, key: str) -> bool:
    """What the game keeps off its sheet, by id or by tag, is scaffolding that the wizard leaves out too."""
    number = game.plan.numbers.get(key)
    return not {key, *(number.tags if number else ())}.isdisjoint(game.definition.sheet.hide)


def _is_added(scoring: Scoring, stat: Stat) -> bool:
    return stat.id in scoring.evaluation.own or scoring.evaluation.added(stat.id) != 0
