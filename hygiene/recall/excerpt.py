# SHIM
from hygiene.recall.render import GAP as GAP
from hygiene.recall.render import pieces_of as pieces_of
