# Files at and past the limits, under caps on memory and CPU time.
python benchmarks/limits.py
