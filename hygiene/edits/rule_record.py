# SHIM
from hygiene.sweep.record import read_places as read_places
