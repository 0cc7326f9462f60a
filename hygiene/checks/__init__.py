"""One module for each check: a pure function of a survey, with its page of the manual as the docstring.

`hygiene.catalog` has a row for each.
"""
