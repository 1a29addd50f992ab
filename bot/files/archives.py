"""Packing files into zip archives that Discord will take."""

import asyncio
import io
import zipfile
import zlib
from collections.abc import AsyncIterator, Mapping

# A file's two headers, without its path, which each of them holds too.
_HEADER_BYTES = 100


def zipped(files: Mapping[str, bytes]) -> bytes:
    """One archive of these files, by path."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, data in files.items():
            archive.writestr(path, data)
    return buffer.getvalue()


async def in_parts(files: AsyncIterator[tuple[str, bytes]], most_bytes: int) -> AsyncIterator[bytes]:
    """Whole archives of at most `most_bytes` each. Only a file that is too large alone makes a larger one."""
    file = await anext(files, None)
    while file:
        buffer, size = io.BytesIO(), 0
        with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
            while file:
                # zlib lets go of the GIL, so threads keep this off the event loop.
                size += await asyncio.to_thread(_size_in_archive, *file)
                if size > most_bytes and archive.filelist:
                    break
                await asyncio.to_thread(archive.writestr, *file)
                file = await anext(files, None)
        yield buffer.getvalue()


def _size_in_archive(path: str, data: bytes) -> int:
    return len(zlib.compress(data)) + 2 * len(path) + _HEADER_BYTES
