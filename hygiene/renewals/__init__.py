"""Renewal on GitHub: a pure plan, and the requests that carry it out."""
