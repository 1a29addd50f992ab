from hypothesis import given
from hypothesis import strategies as st

from core_rules.engine.counters import Tally
from core_rules.play.counters import Move, MoveKind, tally_after, without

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


RULES = {
    MoveKind.GAIN: lambda value, amount: min(value + amount, MAXIMUM),
    MoveKind.LOSS: lambda value, amount: max(value - amount, 0),
    MoveKind.SETTING: lambda value, amount: amount,
    MoveKind.TOP_UP: max,
}


@given(
    st.lists(st.tuples(st.sampled_from(list(RULES)), st.integers(0, MAXIMUM)), min_size=1, max_size=8),
    st.booleans(),
    st.randoms(),
)
def test_so_it_does_among_settings_and_resets_however_the_counter_is_kept(asked, is_damage, rng):
    moves, tally = [], Tally.of(3, MAXIMUM, is_damage)
    for kind, amount in asked:
        moves.append(Move(kind, amount, MAXIMUM, tally))
        tally = tally_after(moves[-1], MAXIMUM)
    while moves:
        index = rng.randrange(len(moves))
        tally, moves[index:] = without(moves[index], moves[index + 1 :], MAXIMUM)
        expected = 3
        for move in moves:
            expected = RULES[move.kind](expected, move.amount)
        assert tally.value(MAXIMUM) == expected
