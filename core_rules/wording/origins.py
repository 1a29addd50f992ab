"""Where a number comes from, and what an option or entry gives."""

from core_rules.engine.evaluation import Evaluation
from core_rules.engine.fractions import hundredths_of
from core_rules.engine.game import Game
from core_rules.engine.numbers import Number, Role, budget_key
from core_rules.engine.sharing import Balance
from core_rules.text.phrases import with_hundredths
from core_rules.wording.numbers import points_of
from core_rules.wording.workings import workings


def sources_of(evaluation: Evaluation, key: str) -> list[tuple[int, str]]:
    """The points of a value beyond what its formula gives or the player set, each with its source."""
    sources = [(evaluation.bases.get(key, 0), "base")]
    sources += [(points, source.name) for source, points in evaluation.additions.get(key, ())]
    if key in evaluation.raised:
        source, points = evaluation.raised[key]
        if evaluation.number(key).role is Role.DERIVED:  # it takes the formula's place
            sources.insert(0, (evaluation.amount(source.at_least[key], source.subject), source.name))
        else:
            sources.append((points, f"raised by {source.name}"))
    sources.append((evaluation.progress.bought.get(key, 0), "bought"))
    sources.append((evaluation.progress.adjusted.get(key, 0), "adjusted"))
    sources += [(points, source.name) for source, points in evaluation.last_changes.get(key, ())]
    sources.append((-evaluation.cut_off.get(key, 0), "to stay in range"))
    return [(points, source) for points, source in sources if points]


def explanation(evaluation: Evaluation, key: str) -> str:
    """Such as "17 = 15 + 2 Soldier"."""
    value, parts = evaluation.values[key], sources_of(evaluation, key)
    hundredths = hundredths_of(evaluation, key)
    unexplained = value - sum(points for points, _ in parts)
    if unexplained or not parts or hundredths:
        parts.insert(0, (unexplained, ""))
    total, first = f"{value:,}", f"{parts[0][0]:,}"
    if hundredths:
        total, first = with_hundredths(value, hundredths), with_hundredths(parts[0][0], hundredths)
    words = [f"{total} = {first} {parts[0][1]}".rstrip()]
    for points, source in parts[1:]:
        words.append(f"{'+' if points > 0 else '−'} {abs(points):,} {source}")
    return " ".join(words)


def additions_in_words(evaluation: Evaluation, source: Number) -> list[str]:
    """What an option or one level of an entry adds for this character, such as "+2 Brawl"."""
    plan, phrases = evaluation.plan, []
    for name, amount in source.adds.items():
        target = plan.numbers.get(plan.target_of(name))
        points = evaluation.amount(amount, source.subject, score=1)
        if target is None or not points:
            continue
        if target.key == budget_key(name):
            phrases.append(f"{points:+,} to spend on {target.name}")
        elif points == 1 and target.is_entry:
            phrases.append(target.name)
        else:
            phrases.append(f"{points:+,} {target.name}")
    for name, amount in source.at_least.items():
        phrases.append(
            f"{plan.name_of(name)} at least {evaluation.amount(amount, source.subject, score=1):,}"
        )
    for name, count in source.gives.items():
        phrases.append(plan.name_of(name) + (f" × {count:,}" if count > 1 else ""))
    return phrases


def spending_of(balance: Balance, evaluation: Evaluation, in_play: int, xp_name: str) -> str:
    """Where a pool's points went."""
    parts = [f"{balance.spent:,} of {points_of(balance.pool, balance.size)} spent"]
    if in_play:
        parts.append(f"{in_play:,} of them in play")
    if balance.overflowed and balance.pool.overflow:
        other, rate = evaluation.number(balance.pool.overflow.pool).name, balance.pool.overflow.rate
        parts.append(f"{balance.overflowed:,} more took {balance.overflowed * rate:,} from {other}")
    if balance.xp:
        parts.append(f"the rest became {balance.xp:,} {xp_name}")
    return "; ".join(parts)


def size_of(game: Game, balance: Balance, evaluation: Evaluation) -> str:
    """What made a pool the size that it is."""
    key, parts = balance.pool.id, []
    given_back = balance.size - evaluation.values[key]
    if sources_of(evaluation, key):
        parts.append(explanation(evaluation, key))
    elif given_back:
        parts.append(f"{evaluation.values[key]:,} to start with")
    for source, _ in evaluation.plan.budgets.get(key, ()):
        if evaluation.values.get(source.key):
            parts.append(f"set by {source.name}")
    parts.append(workings(game, evaluation, key))
    if given_back:
        parts.append(f"{given_back:,} given back by entries")
    return "; ".join(filter(None, parts))
