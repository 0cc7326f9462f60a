"""The parts of copy-diverged: what two files must share to be copies, and when they last did."""
