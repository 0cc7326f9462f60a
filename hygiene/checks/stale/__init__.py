"""The parts of stale-reference: one module for each kind of thing that an instruction file can cite."""
