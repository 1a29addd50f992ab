from hypothesis import given
from hypothesis import strategies as st

from core_rules.play.counters import Move, MoveKind, tally_after, without
from core_rules.play.gauges import Tally

MAXIMUM = 23


def life_after(changes):
    life = MAXIMUM
    for change in changes:
        life = min(max(life + change, 0), MAXIMUM)
    return life


@given(st.lists(st.integers(-30, 30).filter(bool), min_size=1, max_size=8), st.randoms())
def test_any_run_of_undos_gives_what_the_remaining_moves_alone_would(changes, rng):
    moves, tally = [], Tally(0, is_damage=True)
    for change in changes:
        moves.append(Move(MoveKind.HEALING if change > 0 else MoveKind.DAMAGE, abs(change), MAXIMUM, tally))
        tally = tally_after(moves[-1], MAXIMUM)
    while moves:
        index = rng.randrange(len(moves))
        tally, moves[index:] = without(moves[index], moves[index + 1 :], MAXIMUM)
        del changes[index]
        assert tally.value(MAXIMUM) == life_after(changes)
