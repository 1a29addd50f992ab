"""How the pools that a step draws on are written."""

from cogs.kit.text import Room, bold, plain
from core_rules.character.build import Scores
from core_rules.creation.scoring import Scoring
from core_rules.engine.sharing import Balance
from core_rules.text.cleaning import fold
from core_rules.text.phrases import counted
from core_rules.wording.numbers import points_of

_POOLS_ROOM = 400


def pools_line(scoring: Scoring, room: Room) -> str:
    """What is left in each pool, such as "3 points left" or "Left: Physical 2 · Freebies 15"."""
    # A pool with nothing in it is one that this character has no part in.
    balances = [each for each in scoring.balances if each.size or each.spent] or scoring.balances[:1]
    if not balances:
        return ""
    if scoring.step.kind == "list":
        balances = [each for each in balances if each.left] or balances
    if len(balances) > 1:
        phrases = [f"{plain(each.pool.name)} {bold(_left_in_brief(each))}" for each in balances]
        return room.take("**Left:** ") + room.fit(phrases, _POOLS_ROOM, " · ")
    (balance,) = balances
    text = bold(left_in_words(balance))
    pool = balance.pool
    if scoring.step.on_request and pool.id == scoring.step.budget_id and balance.left > 0:
        # Nobody is meant to spend all of these.
        text = f"Optional: you can add up to {bold(points_of(pool, balance.left))}"
    if pool.id != scoring.step.budget_id and not (pool.unit and pool.name == scoring.step.name):
        # A name such as Class skills says what is counted better than "points" would.
        is_said_by_name = fold(pool.unit or "") in fold(pool.name)
        if balance.left >= 0 and is_said_by_name and scoring.step.kind == "list":
            text = f"{plain(pool.name)}: **{balance.left:,} left**"
        else:
            text += f" in {plain(pool.name)}"
    if free := scoring.free_scale_ups_left:
        text += f" · {counted(free, 'free Scale-up')}"
    return room.take(text)


def left_in_words(balance: Balance) -> str:
    """Such as "3 points left" or "5 AP over budget"."""
    if balance.left < 0:
        return f"{points_of(balance.pool, -balance.left)} over budget"
    return f"{points_of(balance.pool, balance.left)} left"


def outcome(scoring: Scoring, changes: Scores) -> str:
    """What some scores would leave. Of several pools, only those that would change are named."""
    if not scoring.balances:
        return ""
    after = scoring.balances_after(changes)
    if len(after) == 1:
        return left_in_words(after[0])
    changed = [new for old, new in zip(scoring.balances, after, strict=True) if new.left != old.left]
    return " · ".join(f"{each.pool.name}: {left_in_words(each)}" for each in changed)


def _left_in_brief(balance: Balance) -> str:
    if balance.left < 0:
        return f"{-balance.left:,} over"
    return f"{balance.left:,}"
