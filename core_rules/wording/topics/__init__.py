"""A game's rules in words, generated from the same model that enforces them."""

from core_rules.wording.topics.contents import Topic, lines_mentioning, topics
from core_rules.wording.topics.options import option_perks
from core_rules.wording.topics.prices import working_discounts

__all__ = ["Topic", "lines_mentioning", "option_perks", "topics", "working_discounts"]
