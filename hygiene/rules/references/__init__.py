# SHIM
from hygiene.references.reader import find_references as find_references
