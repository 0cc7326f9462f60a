"""Decision records: one model, a reader for each format, and search."""
