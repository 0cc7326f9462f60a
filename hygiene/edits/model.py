# SHIM
from hygiene.edits.edit import Edit as Edit
