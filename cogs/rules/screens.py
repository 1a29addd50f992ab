"""One topic of the rules."""

from bot.usecases.games.rules_lookup import Article
from cogs.kit.routes import Route
from cogs.kit.text import page_of, plain, plain_lines, text_pages
from cogs.kit.widgets import MENU_SIZE, Screen, menu, option, pager

_BODY_ROOM = 3400
_TOPICS_AT_ONCE = MENU_SIZE - 2


def article_screen(article: Article, page: int = 0) -> Screen:
    game, topics = article.game, article.topics
    topic = topics[article.index]
    bullet = "- " * (len(topic.lines) > 1)
    pages = text_pages((bullet + piece for line in topic.lines for piece in plain_lines(line)), _BODY_ROOM)
    text, page = page_of(pages, page)
    first = article.index - article.index % _TOPICS_AT_ONCE
    after = first + _TOPICS_AT_ONCE
    options = [option("‹ Earlier topics", first - 1)] * (first > 0)
    options += [option(each.name, index) for index, each in enumerate(topics[first:after], first)]
    options += [option("More topics ›", after)] * (after < len(topics))
    others = [option(each.name, each.id, each.description) for each in article.games if each.id != game.id]
    return Screen(
        f"## {plain(topic.name)}\n-# {plain(game.name)}, as this server plays it",
        text,
        article.outdated
        and f"-# {plain(article.outdated)} keeps the stats and formulas of an earlier version.",
        pager(Route.TOPIC, game.id, article.index, page=page, pages=len(pages)),
        menu(Route.OPEN_TOPIC(game.id), "Another topic…", options),
        menu(Route.OPEN_RULES(), "Another game…", others),
    )
