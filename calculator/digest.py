"""A fingerprint of some values, for telling whether two things are the same."""

from hashlib import sha256


def digest(*parts: object) -> str:
    return sha256(ascii(parts).encode()).hexdigest()
