"""The cache of games is bounded by their size, not by their number."""

from bot.games.game_cache import GameCache
from core_rules import read_game
from tests.bench.large_games import many_discounts
from tests.core_rules.samples import small_game


def test_large_games_push_each_other_out_where_many_small_ones_fit():
    large, small = read_game(many_discounts("guilds", options=10)), read_game(small_game())
    alone = GameCache()
    alone.keep("large", large)
    cache = GameCache(game_bytes=alone.games.currsize * 5 // 2)
    for number in range(10):
        cache.keep(f"small {number}", small)
    assert len(cache.games) == 10

    for key in ("first", "second", "third"):
        cache.keep(key, large)
    assert "first" not in cache.games
    assert "third" in cache.games


def test_a_game_too_large_for_the_cache_is_still_played():
    cache, game = GameCache(game_bytes=1), read_game(small_game())
    assert cache.keep("game", game) is game
    assert not cache.games
