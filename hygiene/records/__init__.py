"""Decision records: one model, a reader and a writer for each format, and search."""
