# SHIM
from hygiene.recall.selection import ChosenBlocks

Basket = ChosenBlocks
