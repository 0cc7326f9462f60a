# SHIM
from hygiene.untyped import string as string
