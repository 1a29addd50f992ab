from fractions import Fraction

import pytest

from core_rules import Build, read_game
from core_rules.play import effects, shop
from core_rules.rulebook import house_rules
from core_rules.wording.problems import worded
from tests.core_rules.samples import (
    FIFTH,
    RAINWALL,
    SCALED,
    TRAITS,
    fifth,
    rainwall,
    scaled,
    sheet,
    small_game,
    starts,
)

SOLD = [
    "immunity",
    "life_points",
    "mental_resilience",
    "reflex",
    "physical_resilience",
    "speed",
    "toxin_resistance",
]


def buy_until_refused(character, key):
    paid = []
    while (offer := shop.offer(character, key)).refusal is None:
        character = character.after(offer.entry)
        paid.append(offer.price)
    return character.text_of(key), paid, worded(offer.refusal)


@pytest.mark.parametrize(
    ("archetype", "discounts"),
    [
        (None, {}),
        ("medic", {"mental_resilience": 1000, "life_points": 1000}),
        ("charmer", {"toxin_resistance": 1000}),
        ("outlaw", {"reflex": 1000}),
        ("hunter", {"immunity": 1000, "life_points": 1200}),
        ("fixer", {"physical_resilience": 1000}),
        ("merc", {"speed": 1000}),
    ],
)
def test_everything_that_rainwall_sells(archetype, discounts):
    offers = shop.offers(sheet(RAINWALL, rainwall(archetype=archetype)))
    prices = dict.fromkeys(TRAITS, 25_000) | dict.fromkeys(SOLD, 1500) | discounts
    skills = {
        "medic": "medical",
        "charmer": "performing",
        "outlaw": "stealing",
        "hunter": "hunting",
        "fixer": "repair",
    }
    if archetype in skills:
        prices[skills[archetype]] = 2500
    assert {offer.key: offer.price for offer in offers} == prices
    assert {offer.key: offer.amount for offer in offers if offer.amount != 1} == {"life_points": 5}
    assert {offer.key for offer in offers if offer.discounted} == discounts.keys()


def test_4_stops_at_6_and_9_stops_at_10():
    rich = sheet(RAINWALL, rainwall((9, 7, 5, 4, 4, 4)), xp=10**6)
    two_above = "already 2 above the starting score; the limit is 2"
    assert buy_until_refused(rich, "strength") == ("6", [25_000] * 2, two_above)
    assert buy_until_refused(rich, "aptitude") == ("10", [25_000], "at 10, and 10 is the highest")


def test_an_adjustment_does_not_count_against_the_cap():
    blessed = sheet(RAINWALL, rainwall(), xp=10**6, adjusted={"strength": 1})
    assert buy_until_refused(blessed, "strength")[0] == "7"


def test_a_shortfall_is_given_exactly():
    assert buy_until_refused(sheet(RAINWALL, rainwall(), xp=2999), "speed") == ("11", [1500], "1 XP short")


def test_a_character_who_is_down_cannot_buy_life_points_even_through_a_trait():
    down = sheet(RAINWALL, rainwall(), xp=10**6, damage={"life_points": 22})
    refused = {offer.key for offer in shop.offers(down) if offer.refusal}
    assert refused == {"life_points", "aptitude", "charisma", "fortitude", "strength"}


@pytest.mark.parametrize(
    ("start", "key", "end", "paid", "reason"),
    [
        ("5/3", "wisdom", "8/3", [3] * 3, "Scale 3 needs an Aptitude of 3 to 8"),
        ("8/4", "wisdom", "10/4", [3] * 2, "10 is the highest"),
        ("5/3", "wisdom_scale", "5/3", [], "Scale 4 needs an Aptitude of 6 to 10"),
        ("6/2", "wisdom_scale", "6/4", [45, 60], "Scale 5 needs an Aptitude of 8 to 10"),
        ("8/3", "wisdom_scale", "8/5", [60, 75], "5 is the highest"),
    ],
)
def test_aptitude_and_scale_prices_and_caps(start, key, end, paid, reason):
    text, prices, refusal = buy_until_refused(sheet(SCALED, scaled(4, wisdom=start), xp=999), key)
    assert (text, prices) == (end, paid)
    assert reason in refusal


def test_the_fifth_edition_sells_nothing():
    assert shop.offers(sheet(FIFTH, fifth(), xp=999)) == []


def test_prices_that_depend_on_the_score():
    by_formula = {"name": "Might", "stats": ["might"], "price": "score * 10", "limit": 2}
    by_table = {"name": "Grace", "stats": ["grace"], "price": {2: 5, 3: 20}}
    game = read_game(small_game(upgrades=[by_formula, by_table]))
    novice = sheet(game, Build({}, starts(game)), xp=999)
    assert buy_until_refused(novice, "might")[:2] == ("3", [10, 20])
    assert buy_until_refused(novice, "grace") == ("3", [5, 20], "the game sells no Grace of 4")


def test_prices_come_from_the_latest_rules_and_a_discount_never_raises_one():
    cheap = house_rules.apply(RAINWALL, {"upgrade:life_points.price": 800})
    offer = shop.offer(sheet(RAINWALL, rainwall(archetype="medic"), cheap), "life_points")
    assert (offer.price, offer.discounted) == (800, False)


def test_a_preview_has_every_change_and_the_odds():
    before = sheet(RAINWALL, rainwall())
    after = before.after(shop.offer(before, "strength").entry)
    assert [(change.name, change.before, change.after) for change in effects.changes(before, after)] == [
        ("Strength", "4", "5"),
        ("Life Points", "22", "23"),
        ("Physical Resilience", "10", "11"),
        ("Speed", "10", "11"),
    ]
    odds = effects.typical_odds(before, after, "strength")
    assert (odds.before, odds.after) == (Fraction(5, 16), Fraction(1, 2))
    assert effects.typical_odds(before, after, "speed") is None
