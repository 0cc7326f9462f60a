# SHIM
from hygiene.checks.baseline import Known as Known
from hygiene.checks.baseline import match as match
