"""A program that runs typst once: a job as JSON on standard input, a PNG or PDF on standard output.

typst keeps the memory that it has used, which for the largest sheets is over 150 MB each time. A process that
ends gives it back. This file imports nothing of the bot's, so that it starts quickly.
"""

import json
import sys
from pathlib import Path

import typst

# The template's card is 400 points wide, which makes 1,000 pixels.
_CARD_PPI = 180


def main() -> None:
    job = json.load(sys.stdin)
    drawn = typst.compile(
        Path(__file__).with_name("sheet.typ").read_bytes(),
        font_paths=typst.Fonts(include_system_fonts=job["system_fonts"]),
        format=job["format"],
        ppi=_CARD_PPI,
        sys_inputs={"sheet": json.dumps(job["sheet"])},
    )
    sys.stdout.buffer.write(drawn)


if __name__ == "__main__":
    main()
