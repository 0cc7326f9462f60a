"""A rule that a generator copies into each agent's file is reported once, at its source."""

from hygiene.records.model import Record
from hygiene.repo.discovery import generator_of
from hygiene.rules.model import InstructionFile, Rule
from hygiene.survey.model import Copy


def drop_copies(files: list[InstructionFile], records: list[Record]) -> tuple[list[InstructionFile], list[Copy]]:
    generators = {file.path: generator for file in files if (generator := generator_of(file.path))}
    if not generators:
        return files, []
    # Keyed by the folder that the generator writes under: a package's source explains no copy outside it.
    originals: dict[tuple[str, ...], str] = {}
    # A rule that was swept or retired from its source is still a copy elsewhere, until the generator runs again.
    for record in (record for record in records if record.swept_from in generators):
        originals[generators[record.swept_from][0], record.id] = record.swept_from
    for source in (file for file in files if file.path in generators):
        folder = generators[source.path][0]
        originals |= {(folder, name): source.path for rule in source.rules for name in (rule.fingerprint, rule.key)}
        originals |= {(folder, reference.kind, reference.target): source.path for reference in source.references}
    folders = sorted({folder for folder, _ in generators.values()}, reverse=True)

    def source_of(path: str, *what: str) -> str | None:
        sources = (originals.get((folder, *what)) for folder in folders if path.startswith(folder))
        return None if path in generators else next(filter(None, sources), None)

    kept, copies = [], []
    for file in files:
        own: list[Rule] = []
        copied_comments = set()
        for rule in file.rules:
            if source_path := source_of(file.path, rule.fingerprint) or source_of(file.path, rule.key):
                copies.append(Copy(file.path, rule, source_path, generators[source_path][1]))
                copied_comments |= {span.line for span in rule.lease_spans}
            else:
                own.append(rule)
        references = tuple(ref for ref in file.references if not source_of(file.path, ref.kind, ref.target))
        problems = tuple(problem for problem in file.problems if problem.line not in copied_comments)
        kept.append(file._replace(rules=tuple(own), references=references, problems=problems))
    return kept, copies
