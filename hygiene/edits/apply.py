# SHIM
from hygiene.edits.edit import apply_edit as apply_edit
