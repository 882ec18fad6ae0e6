"""Long house rules as the one field `z`, so that the largest house fits a cookie and a QR code.

It is their query, compressed. A price list can have 41 names, which in Chinese hardly compress. So
it is packed `tight`: the fields' names on one line, with `.price` for `big1.price`, and their
values on the next. A mark stands for each character beyond ASCII, and those follow as one number.
"""

import re
import sys
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from urllib.parse import quote_plus, urlencode

from django.core.exceptions import BadRequest
from django.http import QueryDict

from calculator.scoring.links import Fields

PACKED = "z"
LONGEST_PLAIN = 400  # characters of a query
LONGEST_UNPACKED = 8000
MARK, BASE = "*", sys.maxunicode + 1
_ROW = re.compile(r"^[a-z]+[0-9]+(?=\.)")


def packed_if_long(fields: Fields, tight: bool = False) -> Fields:
    if len(query := urlencode(fields)) <= LONGEST_PLAIN:
        return fields
    packed = _tight(fields) if tight else zlib.compress(query.encode(), 9)
    return [(PACKED, urlsafe_b64encode(packed).decode().rstrip("="))]


def _tight(fields: Fields) -> bytes:
    names = "&".join(_ROW.sub("", name) for name, _value in fields)
    values = "&".join("".join(map(_marked, value)) for _name, value in fields)
    number = 0
    for char in reversed([x for _name, value in fields for x in value if not x.isascii()]):
        number = number * BASE + ord(char)
    digits = number.to_bytes((number.bit_length() + 7) // 8)
    return zlib.compress(f"{names}\n{values}".encode(), 9) + digits + _check(digits)


def _marked(char: str) -> str:
    return quote_plus(char) if char.isascii() else MARK


def _check(digits: bytes) -> bytes:
    """zlib's own check does not cover the number, which is what a link that is cut short loses."""
    return zlib.crc32(digits).to_bytes(4)


def unpacked(query: QueryDict) -> QueryDict:
    """With the fields that `z` holds in its place. Any that stand beside it go over those."""
    if PACKED not in query:
        return query
    try:
        whole = QueryDict(_query_in(urlsafe_b64decode(query.get(PACKED, "") + "==")), mutable=True)
    except (zlib.error, ValueError) as error:
        raise BadRequest("house rules that are damaged, cut short or too long") from error
    for name, values in query.lists():
        whole.setlist(name, values)
    del whole[PACKED]
    return whole


def _query_in(packed: bytes) -> str:
    unpacker = zlib.decompressobj()
    text, rest = unpacker.decompress(packed, LONGEST_UNPACKED).decode(), unpacker.unused_data
    if not unpacker.eof:
        raise ValueError("not whole")
    return _loosened(text, rest) if "\n" in text else text


def _loosened(text: str, rest: bytes) -> str:
    if rest[-4:] != _check(rest[:-4]):
        raise ValueError("not whole")
    names, marked = text.split("\n")
    number, (values, *parts) = int.from_bytes(rest[:-4]), marked.split(MARK)
    for part in parts:
        number, digit = divmod(number, BASE)
        values += quote_plus(chr(digit)) + part
    fields, row = [], ""
    for name, value in zip(names.split("&"), values.split("&"), strict=True):
        row = row if name.startswith(".") else name
        fields.append(f"{row if name == row else row + name}={value}")
    return "&".join(fields)
