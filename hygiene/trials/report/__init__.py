"""A trial's results as text, JSON, Markdown and HTML."""
