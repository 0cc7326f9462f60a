"""Finds the orders that allow no other way and state no condition.

`prose` and `sentences` prepare the text, `orders` and `lead_ins` find the orders, `exceptions` sets aside those with a
condition, and `kinds` judges the rest. For that, `mentions`, `technologies` and `packages` find the technology,
`bare_bans` and `versions` say how it is held, and `states` finds the reason. `finder` leads a document through
these steps.
"""

from hygiene.rules.absolute.finder import Safeguard, find_absolutes, find_safeguards

__all__ = ["Safeguard", "find_absolutes", "find_safeguards"]
