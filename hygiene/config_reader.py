# SHIM
from hygiene.config import parse_config as parse_config
