"""Working out a sheet's shape: which cells are whose figures, in which hand. Nothing is checked."""
