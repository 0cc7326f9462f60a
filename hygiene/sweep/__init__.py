"""How an expired rule leaves its file for a record, and comes back; and how records are hidden from agents."""
