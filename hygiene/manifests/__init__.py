"""What a repository's manifests and lock files say about its dependencies. They are read, never run."""
