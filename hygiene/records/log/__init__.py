"""Decision logs: one file of many decisions, each under a heading or in a row of a table.

`entries` tells the decisions apart, with the help of `headings` and `tables`. `reading` says whether a file is a log at
all, and reads each entry as a small ADR of its own.
"""
