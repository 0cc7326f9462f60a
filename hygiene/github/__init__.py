"""The GitHub integration: renewal issues, the comments that answer them, and the Action. `jobs` is the way in.

A `sync` reads `decisions` from the checkout and our issues from the `finder`. The `plan` turns those into `steps`, with
the text of `pages`, and the `tracker` takes them. The sweep and the repairs are each a `standing_pull`.
A `command` finds its `answers` in `comments`, turns them into a `proposal`, and offers that from a `branch`.
"""
