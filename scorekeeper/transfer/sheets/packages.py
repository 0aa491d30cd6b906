"""The zip of XML parts that an xlsx file is. A small one can unpack to any size, so all work on it is bounded."""

import io
import zipfile
from collections.abc import Callable, Iterable, Iterator
from xml.parsers import expat

from scorekeeper.transfer.errors import TransferError

MOST_UNPACKED = 200 * 1024 * 1024
MOST_PARTS, MOST_DEPTH, MOST_NAMES, LONGEST_TEXT = 20_000, 50, 2_000, 500_000
CHUNK = 128 * 1024

Attributes = dict[str, str]


def over(limit: str) -> TransferError:
    return TransferError(f"This workbook has over {limit}, which is the limit. Save just the scores, as CSV.")


class Package:
    def __init__(self, data: bytes) -> None:
        if data.count(b"PK\x01\x02") > MOST_PARTS:  # zipfile would list them all
            raise over(f"{MOST_PARTS:,} parts")
        self.zip = zipfile.ZipFile(io.BytesIO(data))
        parts = self.zip.infolist()
        if sum(part.file_size for part in parts) > MOST_UNPACKED:
            raise over("200 MB when unpacked")
        # With these two methods, zipfile never unpacks more than it is asked for, or than a part declares.
        if any(part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for part in parts):
            raise zipfile.BadZipFile

    def check_size(self, parts: Iterable[str], most_tags: int, limit: str) -> None:
        """Counting tags takes a hundredth of the time that reading them does. An empty cell counts as a full one."""
        tags = 0
        for part in parts:
            for chunk in self._chunks(part):
                tags += chunk.count(b"<") - chunk.count(b"</") + 2 * chunk.count(b"/>") + chunk.count(b"=") // 4
                if tags > most_tags:
                    raise over(limit)

    def read(
        self, part: str, start: Callable[[str, Attributes], None], end: Callable[[str, str], None] = lambda *_: None
    ) -> None:
        """Calls `start` with each tag and its attributes, and `end` with each tag and its text.

        Namespaces are dropped: they are what tells Strict Open XML from the usual kind.
        """
        texts: list[str] = []
        depth = fed = 0

        def opened(tag: str, attributes: Attributes) -> None:
            nonlocal depth
            depth += 1
            texts.clear()
            start(tag.rpartition(":")[2], attributes)

        def closed(tag: str) -> None:
            nonlocal depth
            depth -= 1
            end(tag.rpartition(":")[2], "".join(texts))
            texts.clear()

        def refuse_entities(*_: object) -> None:
            raise expat.ExpatError

        names: dict[str, str] = {}
        parser = expat.ParserCreate(intern=names)
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = opened, closed
        parser.CharacterDataHandler, parser.StartDoctypeDeclHandler = texts.append, refuse_entities
        for chunk in self._chunks(part):
            parser.Parse(chunk)
            fed += len(chunk)
            if max(sum(map(len, texts)), fed - parser.CurrentByteIndex) > LONGEST_TEXT:
                raise over(f"{LONGEST_TEXT:,} letters in one place")
            if depth > MOST_DEPTH or len(names) > MOST_NAMES:
                raise over(f"{MOST_DEPTH} levels or {MOST_NAMES:,} kinds of markup")
        parser.Parse(b"", True)

    def _chunks(self, part: str) -> Iterator[bytes]:
        with self.zip.open(part) as file:
            while chunk := file.read(CHUNK):
                yield chunk
