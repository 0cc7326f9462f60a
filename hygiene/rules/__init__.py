"""The rules in an instruction file: whether each is absolute, conditional or perishable."""
