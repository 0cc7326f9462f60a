# SHIM
from hygiene.references.links import written_imports as written_imports
