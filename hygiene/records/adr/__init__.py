"""ADRs as teams already write them, in Markdown, reStructuredText or AsciiDoc.

A file is read in steps: `visible` hides its code and comments, `outline` finds its sections, and `fields` its labelled
values. From those come its `status`, its `timeline` (with `own_dates` and `ends`), its `terms`, what it `supersedes`
and its `prose`, which `reading` puts together.
"""
