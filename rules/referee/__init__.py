"""Questions about any game's hand: other readings, slips, waits and verdicts."""
