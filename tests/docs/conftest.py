import json
import shutil

import pytest

from tests.docs.pages import ROOT

SESSION = [{"role": "user", "content": "Prices stay in cents."}, {"role": "assistant", "content": "See round_tax."}]


@pytest.fixture
def shop(repo):
    shutil.copytree(ROOT / "examples/shop", repo.root, dirs_exist_ok=True)
    return repo.commit({"session.jsonl": "".join(json.dumps(message) + "\n" for message in SESSION)})
