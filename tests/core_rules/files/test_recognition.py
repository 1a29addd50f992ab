"""Files that are not ours get two lines: what they are not, and what to do."""

import io
import zipfile

import pytest

from core_rules import check_character, limits, read_game
from core_rules.files.game_file import starter_source
from tests.core_rules.samples import character, refusal

FOREIGN = {
    "json": b'{"name": "Mira", "type": "character", "system": {"hp": 9}, "items": [], "notes": ""}',
    "json list": b'[{"name": "Mira"}]',
    "xml": b'<?xml version="1.0"?>\n<character><name>Mira</name></character>',
    "xml in utf-16": '<?xml version="1.0"?><character/>'.encode("utf-16"),
    "pdf": b"%PDF-1.7\n%\xe2\xe3\xcf\xd3\n1 0 obj\n<<>>\nendobj",
    "png": b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR",
    "jpeg": b"\xff\xd8\xff\xe0\x00\x10JFIF\x00\x01",
    "toml": b'[project]\nname = "other"',
}
FOREIGN_TO_CHARACTERS = FOREIGN | {
    "json with a format": b'{"format": "v2", "name": "Mira", "class": "Bard", "level": 3, "hp": 9}',
    "json with scores": b'{"name": "Mira", "scores": [15, 14], "class": "Bard", "level": 3, "hp": 9}',
    "csv": b'"name","strength"\r\n"Mira",7\r\n',
    "game file": starter_source(),
}


@pytest.mark.parametrize("kind", FOREIGN_TO_CHARACTERS)
def test_another_tools_file_is_not_a_character_file(kind):
    verdict, advice = refusal(check_character, FOREIGN_TO_CHARACTERS[kind]).splitlines()
    assert verdict == "This is not a Charsmith character file."
    assert "/newchar" in advice


@pytest.mark.parametrize("kind", FOREIGN)
def test_another_tools_file_is_not_a_game_file(kind):
    verdict, advice = refusal(read_game, FOREIGN[kind]).splitlines()
    assert verdict == "This is not a Charsmith game file."
    assert "/ruleset export" in advice


def test_a_zip_is_to_be_unzipped():
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.writestr("mira.json", character())
    assert "unzip it" in refusal(check_character, buffer.getvalue())


@pytest.mark.parametrize("wrapping", [b"```json\n%b\n```", b"Here it is:\r\n~~~\r\n%b\r\n~~~\r\n"])
def test_a_code_fence_is_named(wrapping):
    assert "Markdown code fence" in refusal(check_character, wrapping % character())
    assert "Markdown code fence" in refusal(read_game, wrapping % starter_source())


def test_a_code_fence_in_the_notes_is_only_text():
    assert check_character(character(notes="```\nsecret\n```")).legal


def test_one_stray_key_is_one_error():
    message = refusal(check_character, character(image="portrait.png"))
    assert message == "image: there is no such key. Remove it, or check its spelling."


def test_our_own_file_in_another_encoding_is_told_so():
    assert "UTF-8" in refusal(check_character, character().replace(b"Mira", "Zoë".encode("cp1252")))


def test_bulk_is_refused_before_it_is_parsed(monkeypatch):
    monkeypatch.delattr("json.loads")
    data = b"[" + b"[]," * (limits.CHARACTER_FILE_BYTES // 3 - 2) + b"[]]"
    assert "at most 100,000 lists and tables" in refusal(check_character, data)


def test_a_comment_is_named_as_a_cause():
    message = refusal(check_character, b"// my medic\n" + character())
    assert "line 1" in message and "a comment" in message


def test_a_game_file_with_old_mac_line_ends_reads_the_same():
    assert read_game(starter_source().replace(b"\n", b"\r")) == read_game(starter_source())
