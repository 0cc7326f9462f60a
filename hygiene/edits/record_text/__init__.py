# SHIM
from hygiene.records.writing import add_evidence as add_evidence
from hygiene.records.writing import new_record as new_record
from hygiene.records.writing import renew as renew
from hygiene.records.writing import retire as retire
