"""Which member each name on a paper sheet is, which storage format 2 and its exports left out."""

from collections.abc import Iterable, Mapping
from typing import Any


def members_by_name(
    hands: Iterable[Mapping[str, Any]], of_results: Iterable[int]
) -> dict[str, int]:
    """`of_results` has the member of each of the sheet's results, in their order.

    One was made for each name at each evening, as it first appeared. A merge kept them all.
    """
    sat = [(x["table"], x["day"], x["variant"], name) for x in hands for name in x["names"] if name]
    evenings = dict.fromkeys((*evening, name.casefold()) for *evening, name in sat)
    members = {each[-1]: member for each, member in zip(evenings, of_results, strict=False)}
    return {name: members[name.casefold()] for *_, name in sat if name.casefold() in members}
