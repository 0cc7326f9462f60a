import sys

from hygiene.cli.main import main

sys.exit(main())
