# SHIM
from hygiene.survey.parse_cache import ParseCache as Memo

__all__ = ["Memo"]
