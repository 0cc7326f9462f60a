"""Which files there are, their text and their history: the only reader and writer of the checkout."""
