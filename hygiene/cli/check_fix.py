# OLD
from argparse import Namespace

from hygiene.edits import fix
from hygiene.terminal import tell


def fix_findings(args: Namespace, check: object) -> None:
    from hygiene.cli.check import _options

    for line in fix.fix_findings(args.paths, _options(args)):
        tell(line)
