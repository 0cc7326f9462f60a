"""What a text says of the stack: versions, settings, libraries, package managers and scripts."""
