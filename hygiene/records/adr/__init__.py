"""ADRs as teams already write them. `reading` puts the other modules together."""
