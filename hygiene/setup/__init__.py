"""`init` and `doctor`. Each part of a set-up has a module that can `install` it into a draft, and `examine` it."""
