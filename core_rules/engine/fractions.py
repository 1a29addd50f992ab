"""The fraction that a sheet shows of a derived stat. Everything else reads the whole number."""

from core_rules.engine.evaluation import Evaluation


def hundredths_of(evaluation: Evaluation, key: str) -> int:
    """What the last division of its formula leaves over, if the game shows that. 6.75 has 75."""
    number = evaluation.number(key)
    if not number.shows_fraction or key in (
        *evaluation.raised,
        *evaluation.last_changes,
        *evaluation.build.numbers,
    ):
        return 0
    division = evaluation.plan.formula(str(number.base)).division
    if division is None:
        return 0
    dividend, divisor = (part.result(evaluation.scope_of(number)) for part in division)
    return 100 * dividend // divisor % 100 if divisor else 0
