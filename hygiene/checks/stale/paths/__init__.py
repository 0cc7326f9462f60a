"""Links, imports and paths that lead nowhere."""
