from hypothesis import given
from hypothesis import strategies as st

from core_rules.play.counters import Move, MoveKind, damage_after, without

MAXIMUM = 23


def life_after(changes):
    life = MAXIMUM
    for change in changes:
        life = min(max(life + change, 0), MAXIMUM)
    return life


@given(st.lists(st.integers(-30, 30).filter(bool), min_size=1, max_size=8), st.randoms())
def test_any_run_of_undos_gives_what_the_remaining_moves_alone_would(changes, rng):
    moves, damage = [], 0
    for change in changes:
        moves.append(Move(MoveKind.HEALING if change > 0 else MoveKind.DAMAGE, abs(change), MAXIMUM, damage))
        damage = damage_after(moves[-1], MAXIMUM)
    while moves:
        index = rng.randrange(len(moves))
        damage, moves[index:] = without(moves[index], moves[index + 1 :], MAXIMUM)
        del changes[index]
        assert MAXIMUM - damage == life_after(changes)
