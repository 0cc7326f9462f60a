"""Runs a trial: reads its file, prepares a copy of the repository for each arm, calls the agent and judges it."""
