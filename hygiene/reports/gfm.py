# SHIM
from hygiene.reports.escape import code as code
from hygiene.reports.escape import plain as plain
