"""Making a portrait of an uploaded picture. Decoding a stranger's file is work for a child process."""

import io
import struct

from PIL import Image, ImageOps

from core_rules import limits
from core_rules.errors import Refusal

Pictures = tuple[bytes, bytes]
"""The whole portrait and its thumbnail, both WebP."""

_FORMATS = ("PNG", "JPEG", "WEBP", "GIF")
_SIDE = 512
_MOST_BYTES = 60_000
_THUMBNAIL_SIDE = 160
THUMBNAIL_BYTES = 6_000
# In a tall picture the face is near the top.
_FACE = (0.5, 0.15)
_CHUNKS_OF_PIXELS = (b"VP8 ", b"VP8X", b"ALPH")


def check_size(file_bytes: int, pixels: int = 0) -> None:
    """Refuse a picture that is too large, before it is fetched or decoded."""
    if file_bytes > limits.PORTRAIT_FILE_BYTES:
        raise Refusal(
            f"That file has {file_bytes:,} bytes, and a portrait can have {limits.PORTRAIT_FILE_BYTES:,}. "
            "A screenshot of it will do."
        )
    if pixels > limits.PORTRAIT_PIXELS:
        raise _too_many_pixels()


def shrunk(data: bytes) -> Pictures:
    """Upright, small, and with nothing but its pixels. Of an animation, the first frame."""
    try:
        with Image.open(io.BytesIO(data), formats=_FORMATS) as original:
            check_size(len(data), original.width * original.height)
            is_small = max(original.size) <= _SIDE and len(data) <= _MOST_BYTES
            picture = _pixels_of(original)
    except Image.DecompressionBombError:
        raise _too_many_pixels() from None
    except (OSError, ValueError, SyntaxError, EOFError, struct.error):
        raise Refusal("A portrait must be a whole PNG, JPEG, WebP or GIF picture, and that is not.") from None
    side = min(_THUMBNAIL_SIDE, *picture.size)
    thumbnail = _as_webp(ImageOps.fit(picture, (side, side), centering=_FACE), THUMBNAIL_BYTES)
    if is_small and _is_bare_webp(data):  # so that an export and import blurs nothing
        return data, thumbnail
    return _as_webp(picture, _MOST_BYTES), thumbnail


def _too_many_pixels() -> Refusal:
    return Refusal(
        f"That picture has over {limits.PORTRAIT_PIXELS:,} pixels, the most for a portrait. "
        "A screenshot of it will do."
    )


def _pixels_of(original: Image.Image) -> Image.Image:
    original.draft("RGB", (_SIDE, _SIDE))  # a JPEG can be decoded at a fraction of its size
    ImageOps.exif_transpose(original, in_place=True)
    if original.mode == "I;16":  # converting would clip it to white
        original = original.point(lambda grey: grey / 256)
    picture = original.convert("RGBA" if original.has_transparency_data else "RGB")
    picture.thumbnail((_SIDE, _SIDE))
    picture.info = {}
    return picture


def _as_webp(picture: Image.Image, most_bytes: int) -> bytes:
    """As sharp as fits. Only noise needs more than one or two tries."""
    for quality in (82, 65, 45):
        file = io.BytesIO()
        picture.save(file, "WEBP", quality=quality)
        if file.tell() <= most_bytes:
            return file.getvalue()
    return _as_webp(picture.reduce(2), most_bytes)


def _is_bare_webp(data: bytes) -> bool:
    """Whether every chunk of the file holds pixels."""
    at = 12
    while data[at : at + 4] in _CHUNKS_OF_PIXELS:
        size = int.from_bytes(data[at + 4 : at + 8], "little")
        at += 8 + size + size % 2
    return data[8:12] == b"WEBP" and at == len(data)
