"""Findings, items and audits as text, JSON, HTML and the formats of code hosts.

Reporters return text and change nothing. Only `output` and `actions` write.
"""
