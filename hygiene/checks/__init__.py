"""One module for each check: a pure function, with its own explanation as the docstring."""
