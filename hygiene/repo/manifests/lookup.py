# SHIM
from hygiene.manifests.lookup import Manifests as Manifests
