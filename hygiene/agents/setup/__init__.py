"""The parts of a set-up. Each module can `install` its part into a draft, and `examine` it for `doctor`."""
