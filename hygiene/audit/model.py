# SHIM
from hygiene.reports.audit.model import WEIGHTS as WEIGHTS
