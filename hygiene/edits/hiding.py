# SHIM
from hygiene.sweep.ignore_files import hide as hide
from hygiene.sweep.ignore_files import listed as listed
from hygiene.sweep.ignore_files import reveal as reveal
