"""Changes to rules and records: add, renew, retire, fix and sweep."""
