# SHIM
from hygiene.catalog import CHECKS

WEIGHTS = {check: row.weight for check, row in CHECKS.items()}
