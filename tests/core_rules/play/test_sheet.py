from core_rules import read_game
from core_rules.character.ledger import Kind, LedgerEntry
from core_rules.rulebook import house_rules
from core_rules.wording.problems import worded
from tests.core_rules.samples import FIFTH, RAINWALL, SCALED, SWORDSMAN, fifth, rainwall, sheet, small_game


def derived(of):
    return {row.stat.name: row.value for row in of.sections[-1].rows}


def test_the_medics_derived_stats():
    assert derived(sheet(RAINWALL, rainwall())) == {
        "Character Difficulty Rating": 6,
        "Immunity": 11,
        "Life Points": 22,
        "Mental Resilience": 12,
        "Reflex": 11,
        "Physical Resilience": 10,
        "Speed": 10,
        "Toxin Resistance": 11,
    }


def test_each_formula_uses_the_right_traits():
    apt, cha, dex, per, fort, strength = scores = (1, 2, 4, 8, 16, 32)
    assert list(derived(sheet(RAINWALL, rainwall(scores))).values()) == [
        *((apt + dex) // 2, per + fort, apt + cha + fort + strength, apt + cha),
        *(dex + per, fort + strength, dex + strength, cha + dex),
    ]


def test_derived_stats_follow_an_upgrade_unless_frozen():
    frozen = house_rules.apply(RAINWALL, {"derived_follow_upgrades": False})
    assert sheet(RAINWALL, rainwall(), bought={"strength": 1}).values["life_points"] == 23
    assert sheet(RAINWALL, rainwall(), frozen, bought={"strength": 1}).values["life_points"] == 22


def test_a_bought_point_feeds_no_other_formula():
    values = sheet(RAINWALL, rainwall(), bought={"mental_resilience": 3}).values
    assert (values["mental_resilience"], values["life_points"]) == (15, 22)


def test_fifth_edition_modifiers_round_down_and_follow_adjustments():
    rows = sheet(FIFTH, fifth((15, 14, 11, 10, 9, 8)), adjusted={"strength": 2}).sections[-1].rows
    assert [row.text for row in rows] == ["+3", "+2", "+0", "+0", "-1", "-1"]
    assert rows[0].stat.id == "strength_modifier"


def test_life_points_stop_at_zero_and_keep_damage_through_an_upgrade():
    def counter(damage, **progress):
        life, _luck = sheet(RAINWALL, rainwall(), damage={"life_points": damage}, **progress).counters
        return life.current, life.maximum, life.down

    assert [counter(0), counter(21), counter(30)] == [(22, 22, False), (1, 22, False), (0, 22, True)]
    assert counter(7, bought={"life_points": 5}) == (20, 27, False)


def test_an_adjustment_stays_within_what_play_allows():
    def objection(before, key, points):
        problem = before.objection(before.after(LedgerEntry(Kind.ADJUSTMENT, 0, key, points)), key)
        return problem and worded(problem)

    assert objection(sheet(RAINWALL, rainwall()), "aptitude", 3) is None
    assert "within 1 to 10" in objection(sheet(RAINWALL, rainwall()), "aptitude", 4)
    assert "Scale 4 needs an Aptitude of 6 to 10" in objection(sheet(SCALED, SWORDSMAN), "wisdom_scale", 1)


def test_a_version_that_drops_every_stat_leaves_the_sheet_readable():
    assert (
        sheet(RAINWALL, rainwall(), read_game(small_game())).sections == sheet(RAINWALL, rainwall()).sections
    )
