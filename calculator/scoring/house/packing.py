"""Long house rules as the one field `z`, so that the largest house fits a cookie and a QR code."""

import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from urllib.parse import urlencode

from django.core.exceptions import BadRequest
from django.http import QueryDict

from calculator.scoring.links import Fields

PACKED = "z"
LONGEST_PLAIN = 400  # characters of a query
LONGEST_UNPACKED = 16_000


def packed_if_long(fields: Fields) -> Fields:
    if len(query := urlencode(fields)) <= LONGEST_PLAIN:
        return fields
    return [(PACKED, urlsafe_b64encode(zlib.compress(query.encode(), 9)).decode().rstrip("="))]


def unpacked(query: QueryDict) -> QueryDict:
    """With the fields that `z` holds in its place. Any that stand beside it go over those."""
    if PACKED not in query:
        return query
    whole = QueryDict(_query_in(query.get(PACKED, "")), mutable=True)
    for name, values in query.lists():
        whole.setlist(name, values)
    del whole[PACKED]
    return whole


def _query_in(packed: str) -> bytes:
    unpacker = zlib.decompressobj()
    try:
        query = unpacker.decompress(urlsafe_b64decode(packed + "=="), LONGEST_UNPACKED)
    except (zlib.error, ValueError) as error:
        raise BadRequest("damaged house rules") from error
    if not unpacker.eof:
        raise BadRequest("house rules that are cut short, or too long")
    return query
