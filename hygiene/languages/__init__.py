"""What hygiene knows of human languages and of technologies' names. `data/` holds one file for each language."""
