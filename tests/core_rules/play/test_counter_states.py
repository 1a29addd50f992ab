import pytest

from core_rules import Build, read_game
from tests.core_rules.samples import refusal, sheet, small_game

BUILD = Build(scores={"might": 4, "grace": 2})
STRESS = {"name": "Stress", "max": "might", "damage": "fills", "down": True}
VIGOUR = {"name": "Vigour", "max": "might * 2"}
FAVOUR = {"name": "Favour", "start": "grace + 1"}


def game_with(*counters, **keys):
    return read_game(small_game(format=2, counters=list(counters), **keys))


def texts(character):
    return [f"{counter.name} {counter.text}" for counter in character.counters]


def test_a_counter_starts_full_empty_or_at_a_formula():
    luck, nerve = {"name": "Luck", "max": 6, "start": " Empty"}, {"name": "Nerve", "max": 3, "start": "might"}
    game = game_with(VIGOUR, STRESS, FAVOUR, luck, nerve, {"name": "Renown"})
    expected = ["Vigour 8/8", "Stress 0/4", "Favour 3", "Luck 0/6", "Nerve 3/3", "Renown 0"]
    assert texts(sheet(game, BUILD)) == expected


def test_only_a_counter_that_says_so_puts_a_character_down():
    sanity = {"name": "Sanity", "max": 99, "start": "might", "damage": "lowers", "down": True}
    game = game_with(VIGOUR, STRESS, sanity)
    for stress, sane, expected in [(3, 1, [False, False, False]), (4, 0, [False, True, True])]:
        character = sheet(game, BUILD, damage={"vigour": 8}, counters={"stress": stress, "sanity": sane})
        assert [counter.down for counter in character.counters] == expected


def test_when_a_maximum_changes_what_was_spent_stays_spent_and_what_was_marked_stays_marked():
    game, used = game_with(VIGOUR, STRESS), {"damage": {"vigour": 3}, "counters": {"stress": 3}}
    assert texts(sheet(game, BUILD, adjusted={"might": 1}, **used)) == ["Vigour 7/10", "Stress 3/5"]
    assert texts(sheet(game, BUILD, adjusted={"might": -2}, **used)) == ["Vigour 1/4", "Stress 2/2"]


def test_a_start_that_changes_later_moves_only_the_next_reset():
    (favour,) = sheet(game_with(FAVOUR), BUILD, adjusted={"grace": 2}).counters
    assert (favour.current, favour.start) == (3, 5)


def test_an_older_character_gains_new_counters_and_follows_changed_ones():
    old = game_with(VIGOUR, FAVOUR, {"name": "Luck", "max": 6, "start": 2})
    new = game_with(VIGOUR | {"start": "empty"}, {"name": "Luck", "max": 8, "start": 5}, STRESS)
    character = sheet(old, BUILD, new, damage={"vigour": 3})
    assert texts(character) == ["Vigour 5/8", "Favour 3", "Luck 2/8", "Stress 0/4"]


def test_a_character_lacks_a_counter_that_rests_on_a_number_that_it_lacks():
    magic = [{"name": "Magic", "formula": "grace", "when": "grace > 2"}]
    game = game_with({"name": "Mana", "max": "magic * 2"}, derived=magic)
    assert texts(sheet(game, BUILD)) == []
    assert texts(sheet(game, Build(scores={"might": 3, "grace": 3}))) == ["Mana 6/6"]


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"start": "full"}, "no max cannot be full"),
        ({"damage": "fills"}, "no max cannot fill"),
        ({"max": 3, "start": "full", "damage": "fills"}, "cannot fill what starts full"),
        ({"max": 3, "start": "empty", "damage": "lowers"}, "cannot lower what starts empty"),
        ({"max": 3, "down": True}, "which end means down"),
        ({"max": 0}, "at least 1"),
        ({"start": -1}, "cannot be negative"),
        ({"max": 3, "start": 4}, "4 is above its max of 3"),
        ({"max": "mihgt"}, "Did you mean might?"),
        ({"max": 3, "start": "ful"}, "“ful” is not known"),
    ],
)
def test_a_mistake_in_a_counter_is_named(keys, message):
    assert message in refusal(game_with, {"name": "Luck"} | keys)


def test_counters_share_their_ids_and_limit_with_trackers():
    tracked = {"trackers": [{"stat": "might"}]}
    assert "“might”" in refusal(game_with, {"name": "Might"}, **tracked)
    assert "150 at most" in refusal(game_with, *({"name": f"C{each}"} for each in range(150)), **tracked)
