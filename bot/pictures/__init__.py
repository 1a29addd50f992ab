"""A character as a PNG card and a printable PDF."""

from bot.pictures.alt import alt_text
from bot.pictures.drawing import draw_card, draw_pdf, missing_fonts
from bot.pictures.subject import Subject

__all__ = ["Subject", "alt_text", "draw_card", "draw_pdf", "missing_fonts"]
