"""Whole characters of the bundled games and the recipes, as character files."""

from pathlib import Path

RECIPES = Path(__file__).parents[3] / "docs" / "recipes"


def file_of(game, name, **keys):
    return {"format": 2, "name": name, "ruleset": game} | keys


def scores(text):
    """From "fight 4 will 3"."""
    words = text.split()
    return {key: int(score) for key, score in zip(words[::2], words[1::2], strict=True)}


def keeper(name="Mira", **keys):
    """Fate Condensed."""
    pyramid = "fight 4 notice 3 will 3 athletics 2 crafts 2 lore 2 drive 1 empathy 1 physique 1 stealth 1"
    whole = {
        "scores": scores(pyramid),
        "texts": {"high_concept": "Retired lighthouse keeper", "trouble": "The sea wants me back"},
        "own": {"stunts": [{"name": "Storm sense", "note": "+2 to Notice at sea"}]},
    }
    return file_of("fate", name, **whole | keys)


def soldier(name="Tav", skills="perception 1 survival 1", **keys):
    """Fifth edition: a dwarf Fighter."""
    abilities = "strength 15 dexterity 14 constitution 13 intelligence 8 wisdom 12 charisma 10"
    return file_of(
        "5e",
        name,
        choices={"class": "fighter", "background": "soldier", "species": "dwarf"},
        scores=scores(f"{abilities} strength_bonus 2 constitution_bonus 1 {skills}"),
        **keys,
    )


def tracker(
    name="Maren", skills="tracking 8 stealth 7 firearms 6 navigation 5 athletics 4 medical 4", **keys
):
    """Rainwall: a Hunter with 34 skill points in the game's skills and 5 in one of her own."""
    traits = "aptitude 4 charisma 6 dexterity 5 perception 7 fortitude 5 strength 6"
    influence = "psychological 2 social -1 economic -3 mystical -2 cultural 1 force 3"
    own = {
        "skills": [{"name": "Sailing", "score": 5, "linked": "fortitude"}],
        "tricks": [{"name": "Read the water", "note": "She knows where a current will leave a body."}],
    }
    whole = {
        "choices": {"archetype": "hunter"},
        "scores": scores(f"{traits} {skills} {influence}"),
        "own": own,
    }
    return file_of("rainwall", name, **whole | keys)
