"""Names that the source defined when a statement was written, and no longer holds."""
