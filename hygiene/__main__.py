import sys

from hygiene.cli.main import console

sys.exit(console())
