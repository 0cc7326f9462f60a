"""Text as structure: Markdown blocks with positions, front matter and dates."""
