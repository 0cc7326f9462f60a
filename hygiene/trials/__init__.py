"""Repeated runs that measure whether a rule changes what an agent does."""
