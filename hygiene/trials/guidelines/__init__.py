"""Drafts a guideline from a flaky case, proposes it as a record, and tries it."""
