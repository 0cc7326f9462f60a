"""The GitHub integration: renewal issues, the comments that answer them, and the Action. `jobs` is the way in.

A sync reads `decisions` from the checkout and our issues from the `tracker`, and takes the steps that `plan` gives.
A `command` reads `comments`, turns the answers into a `proposal`, and offers that from a `branch`.
"""
