"""House rules: choosing them, remembering them and passing them on."""
