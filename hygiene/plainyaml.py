# SHIM
from hygiene.settings import MAX_DEPTH as MAX_DEPTH
from hygiene.settings import Node as Node
from hygiene.settings import read_settings as load

__all__ = ["MAX_DEPTH", "Node", "load"]
