"""The edits that people ask for: add, renew, retire, sweep and fix. Each makes a draft, and writes nothing itself."""
