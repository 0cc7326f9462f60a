# SHIM
from hygiene.rules.absolute import Safeguard as Safeguard
from hygiene.rules.absolute import find_safeguards as find_safeguards
