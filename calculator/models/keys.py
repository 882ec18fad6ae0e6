import secrets


def new_key() -> str:
    """128 bits, in characters that no chat app takes for the end of a link."""
    return secrets.token_hex(16)
