"""Setting a step so that its page shows certain scores."""

from collections.abc import Mapping

from core_rules.creation.scoring import Scoring
from core_rules.creation.typed_scores.step_rules import Parts
from core_rules.model.fields import Stat

# A stat's base may follow another stat of the step, whose base may follow a third.
_LONGEST_CHAIN = 5


def showing(scoring: Scoring, shown: Mapping[str, Parts]) -> Scoring:
    """The step with these scores, by stat id. Each counts its base and what earlier steps add."""
    stats = {stat.id: stat for stat in scoring.stats}
    for _ in range(_LONGEST_CHAIN):
        scores: dict[str, int] = {}
        for stat_id, parts in shown.items():
            scores |= scoring.from_shown(stats[stat_id], parts)
        build = scoring.build.with_scores(scores)
        if build == scoring.build:
            break
        scoring = Scoring(scoring.game, scoring.step, build)
    return scoring


def highest_at_creation(scoring: Scoring, stat: Stat) -> int:
    """The highest score that the page can show for a stat."""
    settable = scoring.step.settable(stat, scoring.evaluation)
    return max((scores[stat.id] for scores in settable), default=0) + scoring.evaluation.given(stat.id)
