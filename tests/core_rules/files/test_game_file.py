import pytest

from core_rules import bundled_games, limits, read_game
from core_rules.files.game_file import bundled_sources
from tests.core_rules.samples import RAINWALL, refusal, small_game, varied_games

SOURCE = bundled_sources()["rainwall"]
SCALED_STEP = {
    "kind": "scaled",
    "name": "Stats",
    "groups": [{"name": "Body", "stats": ["Might"]}],
    "scales": [{"min": 1, "max": 4}],
    "start_aptitude": 1,
    "start_scale": 1,
    "budget": 3,
}


def derived(**formulas):
    return small_game(derived=[{"name": name, "formula": text} for name, text in formulas.items()])


def test_the_bundled_games():
    assert (
        sorted(bundled_games()) == sorted(bundled_sources()) == ["5e", "aptitude-scale", "fate", "rainwall"]
    )


@pytest.mark.parametrize("game_id", bundled_games())
def test_a_bundled_game_passes_the_audit_that_a_start_leaves_out(game_id):
    assert read_game(bundled_sources()[game_id]) == bundled_games()[game_id]


def test_a_file_saved_on_windows_or_with_other_key_case_is_the_same_game():
    edited = b"\xef\xbb\xbf" + SOURCE.replace(b"\n", b"\r\n").replace(b"budget = 33", b'Budget = "33"')
    assert read_game(edited).digest == RAINWALL.digest


def test_every_kind_of_mistake_is_reported_at_once_with_its_key_and_a_suggestion():
    source = SOURCE
    for right, wrong in [
        (b"starting_xp = 0", b"startin_xp = 0"),
        (b'"perception + fortitude"', b'"perception + fortitud"'),
        (b'"aptitude + charisma"', b'"life_points + 1"'),
        (b"budget = 33", b"budget = 61"),
        (b'"dexterity + strength"', b'"dexterity / (strength - 1)"'),
    ]:
        source = source.replace(right, wrong)
    reasons = dict(line.split(": ", 1) for line in refusal(read_game, source).splitlines())
    assert "Did you mean starting_xp?" in reasons["startin_xp"]
    assert "Did you mean fortitude" in reasons["derived.immunity.formula"]
    assert "life_points → mental_resilience → life_points. Break" in reasons["derived.life_points.formula"]
    assert "Make it at most that" in reasons["steps.traits.budget"]
    assert "Change its numbers" in reasons["steps.traits.quick_sets.#1"]
    assert "Wrap it in max(1, …)" in reasons["derived.speed.formula"]


POOL = {"kind": "pool", "stats": ["stats"], "sides": 10}
MISTAKES = [
    (small_game({"kind": "pointbuy"}), "steps.stats: “pointbuy” is not known. Did you mean point_buy?"),
    (small_game({"min": "low"}), "steps.stats.min: “low” is not known"),
    (small_game({"min": True}), "steps.stats.min: needs a whole number"),
    (small_game({"cost": 2, "budget": 7}), "no scores cost exactly that. Try 6."),
    (small_game({"costs": {1: 0, 2: 1}}), "steps.stats.costs: there is no cost for 3, 4 and 5"),
    (small_game({"costs": {1: 0, 2: 3, 3: 2, 4: 4, 5: 5}}), "a higher score costs less"),
    (small_game({"quick_sets": [{"scores": [4, 3]}]}), "quick_sets.#1: “4 3” does not add up. Stats: 7 of 6"),
    (small_game({"quick_sets": [{"scores": [6]}]}), "It has 1 numbers for 2 stats"),
    (small_game({"stats": ["Might", "might"]}), "“might” is there more than once"),
    (small_game({"stats": ["A", "A"], "quick_sets": [{"scores": [3, 3]}]}), "“a” is there more than once"),
    (small_game({"stats": ["🐉", "Grace"]}), "needs an id"),
    (small_game({"stats": [{"id": "a", "name": "\u2800"}]}), "needs a name that can be seen"),
    (small_game(steps=[SCALED_STEP | {"start_scale": 2}]), "steps.stats.start_scale: there is no Scale 2"),
    (small_game(upgrades=[{"name": "Up", "stats": ["mihgt"], "price": 1}]), "upgrades.up.stats: “mihgt”"),
    (
        small_game(upgrades=[{"name": "Up", "stats": ["might"], "price": "mihgt"}]),
        "upgrades.up.price: “mihgt”",
    ),
    (small_game(check={"kind": "sum", "stats": ["stats"], "sides": 6, "modifier": "1/0"}), "check.modifier"),
    (small_game(trackers=[{"stat": "health"}]), "trackers: “health” is not known"),
    (small_game(check=POOL | {"typical": {"difficulty": 2}}), "check.typical: needs a skill of 1 to 10"),
    (small_game(check=POOL | {"typical": {"skill": 2, "difficulty": 0}}), "check.typical: a Difficulty is 1"),
    (small_game({"ceiling": 101}, check=POOL), "check.stats: a pool holds at most 100 dice"),
    (small_game(format=3), "from a newer Charsmith"),
    (derived(a="a"), "a → a"),
    (b"id = 'a'\nID = 'b'", "appears twice"),
    (b"id = 'a'\nname = ", "not valid TOML"),
    (b"", "steps: is missing"),
    ("name = 'é'".encode("latin-1"), "not UTF-8"),
    # Limits.
    (b"#" * (limits.GAME_FILE_BYTES + 1), "at most 1,000,000 bytes"),
    (b"a = " + b"[" * 90_000 + b"]" * 90_000, "nested too deeply"),
    (b"a." * 99_000 + b"a = 1", "nested too deeply"),
    (b"[" + b"\"a\" . 'b'." * 19_000 + b"a]", "nested too deeply"),
    (b"a." * 13 + b"a = 1", "nested too deeply"),
    (b"starting_xp = 0x" + b"f" * 9000, "far too large"),
    (small_game({"stats": [f"S{n}" for n in range(301)]}), "at most 300 entries"),
    (small_game(steps=[SCALED_STEP] * 101), "at most 100 entries"),
    (small_game({"max": 1001}), "at most 1,000"),
    (small_game({"max": 202}), "at most 201 scores"),
    (small_game(name="x" * 41), "at most 40 characters"),
    (derived(a="1+" * 100 + "1"), "at most 200 characters"),
]


@pytest.mark.parametrize(("source", "reason"), MISTAKES, ids=[reason for _, reason in MISTAKES])
def test_a_mistake_is_named(source, reason):
    assert reason in refusal(read_game, source)


def test_a_flood_of_mistakes_is_cut_short():
    options = [{"name": f"O{n}", "scores": {f"x{k}": 1 for k in range(20)}} for n in range(100)]
    steps = [{"kind": "choice", "name": f"C{n}", "options": options} for n in range(11)]
    reasons = refusal(read_game, small_game(steps=[*steps, SCALED_STEP])).splitlines()
    assert len(reasons) == limits.MISTAKES_LISTED


def test_dots_in_text_are_not_nesting():
    game = read_game(small_game(credit="Well... " * 100) + b"# " + b"." * 300)
    assert game.definition.credit.count(".") == 300


def test_the_largest_generated_game_is_at_the_limits():
    game = varied_games()[-1]
    stats = sum(len(step.all_stats) for step in game.scored_steps)
    sizes = [
        len(each)
        for each in (game.steps, game.derived, game.upgrades, game.definition.rulings, game.counters)
    ]
    assert (stats, sizes) == (300, [100, 300, 100, 100, 5])
