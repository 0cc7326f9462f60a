"""The text of our issues: one for a decision in `renewal`, and the `digest` of all else that waits.

An issue is rewritten when its marker changes. So a marker's hash leaves out what changes with every day or commit:
links, line numbers, counts of files, and whether a lease "expires" or "expired". An idle sync then writes nothing.
"""
