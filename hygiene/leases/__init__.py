"""What ends a rule or a record, and whether it has: the one place that decides "expired"."""
