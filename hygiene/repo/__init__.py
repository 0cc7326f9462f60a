"""Which files there are, their text and their history: the only caller of git, and writer of the checkout."""
