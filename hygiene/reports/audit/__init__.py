"""A read-only overview of one or many repositories, worst first."""
