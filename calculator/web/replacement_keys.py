"""A key's replacement, which its question carries so that a second tap finds the first's work."""

from django.utils.crypto import constant_time_compare, salted_hmac

from calculator.models.keys import new_key


def replacement_for(old: str, seed: str = "") -> str:
    """Half is random and half is this server's signature on that, so no client can choose one."""
    random = (seed or new_key())[:16]
    signature = salted_hmac("new key", ascii((old, random)), algorithm="sha256").hexdigest()
    return random + signature[:16]


def is_a_replacement(new: str, old: str) -> bool:
    return constant_time_compare(new, replacement_for(old, new))
