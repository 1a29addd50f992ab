"""A new kind of step must not fall into a branch that was meant for another."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[3]
BY_CLASS = r"isinstance\([^()]*\b(Choice|List|PointBuy|Scaled|Scored|Stat|Text)Step\b"
BY_NAME = r"""kind (==|!=|in) \(?"(choice|list|point_buy|scaled|text)"|\[step\.kind\]"""


def test_only_the_two_tables_ask_which_kind_a_step_is():
    asking = set()
    for package in ("bot", "cogs", "core_rules"):
        for path in (ROOT / package).rglob("*.py"):
            if re.search(f"{BY_CLASS}|{BY_NAME}", path.read_text(encoding="utf-8")):
                asking.add(path.relative_to(ROOT).as_posix())
    assert asking == {"core_rules/game/definition.py", "cogs/wizard/screens.py"}
