"""Any run of undos gives what the remaining changes alone would."""

from hypothesis import given
from hypothesis import strategies as st

from core_rules.engine.counters import Tally
from core_rules.play.counters import Move, MoveKind, play, without

MAXIMUM = 23


def after_undos(first, asked, moves_of, rng):
    """Make each change, then undo them in any order. Yields those that remain, and the values."""
    tallies, replies = dict(first), []
    for change in asked:
        played = play(moves_of(change, tallies), {})
        tallies |= {each.move.key: each.after for each in played}
        replies.append([each.move for each in played])
    while replies:
        index = rng.randrange(len(replies))
        changed, replies[index:] = without(replies[index], replies[index + 1 :], {})
        tallies |= changed
        del asked[index]
        yield asked, tallies


RULES = {
    MoveKind.GAIN: lambda value, amount: min(value + amount, MAXIMUM),
    MoveKind.LOSS: lambda value, amount: max(value - amount, -5),
    MoveKind.SETTING: lambda value, amount: amount,
    MoveKind.TOP_UP: max,
}


@given(
    st.lists(st.tuples(st.sampled_from(list(RULES)), st.integers(0, MAXIMUM)), min_size=1, max_size=8),
    st.booleans(),
    st.randoms(),
)
def test_of_one_counter_however_it_is_kept(asked, is_damage, rng):
    def moves_of(change, tallies):
        return [Move("life", *change, MAXIMUM, tallies["life"], minimum=-5)]

    for left, tallies in after_undos({"life": Tally.of(3, MAXIMUM, is_damage)}, asked, moves_of, rng):
        expected = 3
        for kind, amount in left:
            expected = RULES[kind](expected, amount)
        assert tallies["life"].value(MAXIMUM, -5) == expected


CHAIN = ["ward", "life", "strength"]


@given(
    st.lists(st.tuples(st.sampled_from(["hit", *CHAIN]), st.integers(1, 12)), min_size=1, max_size=8),
    st.randoms(),
)
def test_of_counters_that_absorb_and_spill(asked, rng):
    def moves_of(change, tallies):
        what, amount = change
        if what != "hit":
            return [Move(what, MoveKind.GAIN, amount, 8, tallies[what])]
        return [Move(key, MoveKind.DAMAGE, amount, 8, tallies[key], spilled=key != "ward") for key in CHAIN]

    for left, tallies in after_undos(dict.fromkeys(CHAIN, Tally(4, False)), asked, moves_of, rng):
        expected = dict.fromkeys(CHAIN, 4)
        for what, amount in left:
            if what != "hit":
                expected[what] = min(expected[what] + amount, 8)
            for _ in range(amount if what == "hit" else 0):
                for key in [key for key in CHAIN if expected[key]][:1]:
                    expected[key] -= 1
        assert {key: tally.value(8) for key, tally in tallies.items()} == expected


@given(st.lists(st.tuples(st.sampled_from("abc"), st.integers(-4, 6)), min_size=1, max_size=8), st.randoms())
def test_of_counters_on_one_track(asked, rng):
    def moves_of(change, tallies):
        key, amount = change
        beside = [Move(each, MoveKind.BESIDE, 0, 7, tallies[each]) for each in "abc" if each != key]
        return [
            *beside,
            Move(key, MoveKind.GAIN if amount > 0 else MoveKind.LOSS, abs(amount), 7, tallies[key]),
        ]

    for left, tallies in after_undos(dict.fromkeys("abc", Tally(0, False)), asked, moves_of, rng):
        expected = dict.fromkeys("abc", 0)
        for key, amount in left:
            expected[key] = max(expected[key] + min(amount, 7 - sum(expected.values())), 0)
        assert {key: tally.value(7) for key, tally in tallies.items()} == expected
