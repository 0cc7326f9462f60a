"""Text as structure: Markdown blocks with their positions, front matter, dates and deadlines."""
