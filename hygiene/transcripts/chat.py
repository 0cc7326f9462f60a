"""OpenAI-style chat: bare messages, or whole responses of the chat completions API."""

from hygiene.transcripts.draft import Draft, table, tables
from hygiene.transcripts.messages import read_message
from hygiene.transcripts.model import Json


def read_record(record: Json, draft: Draft) -> bool:
    choices = tables(record.get("choices"))
    if record.keys() != {"usage"} and not read_message(table(choices[0].get("message")) if choices else record, draft):
        return False
    draft.spend(record.get("usage"))
    return True
