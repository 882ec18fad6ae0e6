"""What every game is made of: tiles, points, records, settlements and refusals."""
