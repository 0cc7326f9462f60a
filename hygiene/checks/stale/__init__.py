"""The judges of stale-reference, one for each kind of thing that an instruction file can cite."""
