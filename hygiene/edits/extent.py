# SHIM
from hygiene.sweep.extent import extent as extent
