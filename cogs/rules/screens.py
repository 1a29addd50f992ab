"""One topic of the rules, and the topics that mention something."""

from discord import SelectOption

from bot.usecases.games.rules_lookup import MOST_MENTIONS, Article
from bot.usecases.games.rules_search import Results
from cogs.kit.routes import Route
from cogs.kit.text import bold, clip, fit, page_of, plain, plain_lines, text_pages, with_commands
from cogs.kit.widgets import MENU_SIZE, Screen, menu, option, pager
from core_rules.text.phrases import quoted

_BODY_ROOM = 3400
_TOPICS_AT_ONCE = MENU_SIZE - 2
# A list of results should fit on a phone with its menu.
_MENTIONS_ROOM = 1000
_EXCERPT = 200


def article_screen(article: Article, page: int = 0) -> Screen:
    """A page of a topic, with menus of the other topics and games."""
    game = article.game
    pieces = [piece for line in article.lines for piece in plain_lines(with_commands(line))]
    if len(article.lines) > 1:
        pieces = [f"- {piece}" for piece in pieces]
    pages = text_pages(pieces, _BODY_ROOM)
    text, page = page_of(pages, page)
    if article.outdated:
        text += f"\n-# {plain(article.outdated)} keeps the stats and formulas of an earlier version."
    others = [option(each.name, each.id, each.description) for each in article.games if each.id != game.id]
    return Screen(
        f"## {plain(article.names[article.index])}\n-# {plain(game.name)}, as this server plays it",
        text,
        pager(Route.TOPIC, game.id, article.index, page=page, pages=len(pages)),
        menu(Route.OPEN_TOPIC(game.id), "Another topic…", _nearby_topics(article)),
        menu(Route.OPEN_RULES(), "Another game…", others),
    )


def _nearby_topics(article: Article) -> list[SelectOption]:
    first = article.index - article.index % _TOPICS_AT_ONCE
    after = first + _TOPICS_AT_ONCE
    options = [option(name, index) for index, name in enumerate(article.names[first:after], first)]
    if first > 0:
        options.insert(0, option("‹ Earlier topics", first - 1))
    if after < len(article.names):
        options.append(option("More topics ›", after))
    return options


def results_screen(results: Results) -> Screen:
    """An excerpt from each topic that was found, and a menu that opens it."""
    excerpts, options = [], []
    for mention in results.mentions:
        place = mention.place
        excerpt = plain(clip(mention.excerpt, _EXCERPT))
        excerpts.append(f"{bold(place.name)} · {plain(place.game.name)}\n{excerpt}")
        options.append(option(place.name, f"{place.game.id}:{place.index}", place.game.name))
    typed = plain(quoted(results.typed))
    heading = f"### Topics that mention {typed}"
    if results.by_name:
        heading = f"### {typed} could be any of these"
    if len(results.mentions) == MOST_MENTIONS:
        heading += f"\n-# The first {MOST_MENTIONS} topics. Add a word to narrow the search."
    return Screen(
        heading,
        fit(excerpts, _MENTIONS_ROOM, "\n\n", " in the menu"),
        menu(Route.OPEN_RULES(), "Open a topic…", options),
    )
