"""An order about something that the repository's own manifests list is an order about a technology."""

import re

from hygiene.repo.manifests.lookup import Manifests
from hygiene.rules.model import Absolute

# Packages of these names exist, but a rule that uses the word nearly always means a construct, a module or a step.
_EVERYDAY = """
    any assert async attrs await base buffer build bytes cache check class clean clone code color colors commit config
    console constants context copy core coverage crypto csv data dataclasses date datetime debug default delay dev diff
    docs enum env error errors eval events except exec export fetch file files format fs future futures global globals
    go hooks html http https i18n icons import index init install json lib link lint list lock log logger logging
    main markdown master merge mock mocks module name new open os panic patch path pathlib print process promise
    random regex release request require run schema script scripts shared sleep sql src stream string style styles
    sync test tests theme time timeout type types typing ui unsafe url util utils uuid var version watch yaml
"""


def with_technology(absolute: Absolute, manifests: Manifests, path: str) -> Absolute:
    everyday = _EVERYDAY.split()
    for name in absolute.names:
        written = re.search(rf"(`?)({re.escape(name)})", absolute.sentence, re.IGNORECASE)
        quoted, spelt = written.groups() if written else ("", name)
        # "Never use retries" is about retrying, whatever package has that name.
        is_plural = not quoted and spelt.isalpha() and spelt.islower() and spelt.endswith("s")
        if not is_plural and name not in everyday and manifests.is_direct(name, path):
            return absolute._replace(kind="perishable", technology=spelt)
    return absolute
