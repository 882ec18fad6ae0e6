"""How each game is played, the clauses that steps and refusals cite, and the player's guide."""
