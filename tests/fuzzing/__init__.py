"""Our own parsers, fed spoiled input. `python -m tests.fuzzing SECONDS` does it for longer."""
