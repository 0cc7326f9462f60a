"""One accepted decision of 2025-03-14, in each layout that teams use."""

from tests.records.reading import PATH, adr

MARKDOWN = {
    "adr-tools": "Date: 2025-03-14\n\n## Status\n\nAccepted",
    "section with an emoji": "Date: 14/03/2025\n\n## Status\n\n✅ Accepted",
    "two sections": "## Date\n\n2025-03-14\n\n## Status\n\n**Accepted**",
    "numbered headings": "## 1. Date\n\n14 March 2025\n\n## 2. Status\n\n_Accepted_",
    "underlined heading": "Date: 2025-03-14\n\nStatus\n------\nAccepted",
    "value in the heading": "## Status: Accepted\n\n## Date: 2025-03-14",
    "value as a sub-heading": "Date: 2025-03-14\n\n## Status\n\n### Accepted",
    "date beside the word": "## Status\n\nAccepted (2025-03-14)",
    "date below the word": "## Status\n\nAccepted\n\n2025-03-14",
    "date above the word": "## Status\n\n2025-03-14 Accepted",
    "a sentence": "## Status\n\nThis decision was accepted on March 14th, 2025.",
    "fields in the section": "## Status\n\n- Status: accepted\n- Date: 2025-03-14",
    "ticked box": "Date: 2025-03-14\n\n## Status\n\n- [ ] Proposed\n- [x] Accepted\n- [ ] Deprecated",
    "chosen in bold": "Date: 2025-03-14\n\n## Status\n\nProposed | **Accepted** | Rejected",
    "history of steps": "## Status\n\n- Proposed 2025-03-01\n- Accepted 2025-03-14",
    "arrow": "Date: 2025-03-14\n\n## Status\n\nProposed → Accepted",
    "template's advice left in": (
        'Date: 2025-03-14\n\n## Status\n\n> A decision is "proposed" until it is agreed.\n\nAccepted'
    ),
    "bold labels": "**Status:** Accepted\n**Date:** 2025-03-14",
    "colon outside the bold": "**Date**: Mar 14, 2025  \n**Status**: Done  ",
    "bold with no colon": "**Status** Accepted\n\n**Date** 14-03-2025",
    "bold above the value": "**Status**\n\nAccepted\n\n**Date**\n\n2025/03/14",
    "all in bold": "**Status: Accepted**\n\n**Date: 2025-03-14**",
    "italic labels": "_Status:_ accepted\n\n*Date*: 3/14/25",
    "dashes": "Status - Accepted\n\nDate - 2025-03-14",
    "MADR 2": "* Status: accepted <!-- optional -->\n* Deciders: Ana, Bo\n* Date: 2025-03-14",
    "brackets left in": "- Status: [accepted]\n- Date: [2025-03-14]",
    "bold bullets": "- **Status:** Accepted\n- **Date:** 2025-03-14\n- **Superseded by:** —",
    "one line": "**Status:** Accepted | **Date:** 2025-03-14 | **Owner:** Ana",
    "one line with dots": "> **Author:** Ana · **Status:** Accepted · **Date:** 2025-03-14",
    "one line with commas": "Status: accepted, Date: 2025-03-14",
    "line breaks in HTML": "**Status:** Accepted<br>\n**Date:** 2025-03-14<br>",
    "status words as labels": "**Status:** Accepted\n**Proposed:** 2025-03-01\n**Accepted:** 2025-03-14",
    "only such labels": "**Proposed:** 2025-03-01\n**Accepted:** 2025-03-14",
    "two columns": (
        "| Field | Value |\n|---|---|\n| Date | 2025-03-14 |\n| Status | Approved |\n| Superseded by: | N/A |"
    ),
    "first row is a field": "| Date | 2025-03-14 |\n|:--|:--|\n| **Status** | Accepted |",
    "first row is the status": "| Status | Accepted |\n|---|---|\n| Date | 2025-03-14 |",
    "no outer bars": "Key | Value\n--- | ---\nStatus | Accepted\nDate | 2025-03-14",
    "table in a quote": (
        ">|        |              |\n>| ------ | ------------ |\n>| Date   | `14/03/2025` |\n>| Status | `Accepted`   |"
    ),
    "status as a column": "| Status | Date | Author |\n|---|---|---|\n| Accepted | 2025-03-14 | Ana |",
    "two labelled columns": "| Date | Status |\n|---|---|\n| 2025-03-01 | Proposed |\n| 2025-03-14 | Accepted |",
    "HTML table": (
        "<table>\n<tr><th>Status</th><td>Accepted</td></tr>\n<tr>\n<td>Date</td>\n<td>2025-03-14</td>\n</tr>\n</table>"
    ),
    "changelog": (
        "## Changelog\n\n* 2024-11-02: First draft\n* {3/14/25}: Reworded for the\n"
        "  2026-01-01 release\n\n## Status\n\nACCEPTED"
    ),
    "revision table": (
        "Date: 2024-01-09\nStatus: Implemented\n\n|Revision|Date|Info|\n"
        "|-|-|-|\n|1|2024-01-09|First|\n|2|2025-03-14|Second|"
    ),
    "admonition": "!!! info\n\n    **Status**: Accepted\n\n    **Updated**: 2025-03-14",
    "badge": "Date: 2025-03-14\n\n## Status\n\n[![b](https://badgen.net/badge/ADR/approved/green)](README.md)",
    "badge with no label": "![s](https://img.shields.io/badge/status-accepted-green)\n\nDate: 2025-03-14",
    "a date alone": "_March 14, 2025_\n\n## Status\n\nAccepted",
    "emoji codes": "- :calendar: Date: 2025-03-14\n- :vertical_traffic_light: Status: Accepted",
    "four cells": "| ADR | 7 | Status | Accepted |\n|-|-|-|-|\n| Date | 2025-03-14 | Owner | Ana |",
    "below a subtitle": "## Queues for night jobs\n\n- Status: accepted\n- Date: 2025-03-14",
    "MADR 4": '---\nstatus: "accepted"\ndate: 2025-03-14\ndecision-makers: [Ana, Bo]\n---',
    "front matter with a time": "---\nStatus: Accepted # or not\nlastUpdated: 2025-03-14T09:30:00Z\n---",
    "nested front matter": "---\nlast_update:\n  date: 2025-03-14\n  author: Ana\nstatus: accepted\n---",
    "TOML front matter": '+++\nstatus = "accepted"\ndate = 2025-03-14\n+++',
    "German": "- Status: Angenommen\n- Datum: 14. März 2025",
    "French": "**Statut :** Accepté\n**Date :** 14 mars 2025",
    "French, with accents apart": "**E\u0301tat :** Accepte\u0301e\n**Date :** 14 mars 2025",
    "Spanish": "**Fecha:** 14 de marzo de 2025\n\n## Estado\n\nAceptada",
    "Portuguese": "- **Situação:** Aceito\n- **Data:** 14 de março de 2025",
    "Turkish": "- DURUM: KABUL EDİLDİ\n- TARİH: 14 Mart 2025",
    "Russian": "Дата: 14 марта 2025 г.\n\n## Статус\n\nПринято",
    "Chinese": "- **状态**：已接受\n- **日期**：2025年3月14日",
    "Japanese": "日付: ２０２５年３月１４日\n\n## ステータス\n\n承認済み",
    "Korean": "- 상태: 승인됨\n- 날짜: 2025. 3. 14.",
    "two languages": "## 状态 (Status)\n\n已接受 / Accepted\n\n## Date / 日期\n\n2025-03-14",
}
_RST, _ADOC = PATH.replace(".md", ".rst"), PATH.replace(".md", ".adoc")
_RST_BODY = "\n\nDecision\n********\n\nWe put them in a queue::\n\n    Status: rejected\n"
_ADOC_BODY = "\n\n== Decision\n\nWe put them in a queue.\n\n----\nStatus: rejected\n----\n"
LAYOUTS = {name: (PATH, adr(head)) for name, head in MARKDOWN.items()} | {
    "status at the end": (PATH, adr("Date: 2025-03-14", "\n## Status\n\nAccepted.\n\n## Consequences\n\nFew.\n")),
    "date in the footer": (PATH, adr("Status: Accepted", "\n---\n\n*Last updated: 2025-03-14*\n")),
    "date on the last line": (PATH, adr("Status: Accepted", "\n**Date:** 2025-03-14\n")),
    "rst sections": (_RST, f"7. Queue\n########\n\nStatus\n******\n\n**Accepted** *2025-03-14*{_RST_BODY}"),
    "rst field list": (_RST, f"#####\nQueue\n#####\n\n:Status: Accepted\n:Date: 2025-03-14{_RST_BODY}"),
    "rst list table": (
        _RST,
        f"Queue\n#####\n\n.. list-table::\n\n   * - Status\n     - Accepted\n   * - Date\n     - 2025-03-14{_RST_BODY}",
    ),
    "rst grid": (
        _RST,
        "Queue\n#####\n\n+--------+------------+\n| Status | Accepted   |\n+--------+------------+\n"
        f"| Date   | 2025-03-14 |\n+--------+------------+{_RST_BODY}",
    ),
    "rst change history": (
        _RST,
        f"Queue\n#####\n\nStatus\n******\n\nAccepted{_RST_BODY}\nChange History\n**************\n\n"
        "2025-03-14\n==========\n\n* Moved up from\n  2027-01-01\n"
        "* Ready for the 2027-06-01 release\n\n2024-01-09\n==========\n\n* Written\n",
    ),
    "adoc section": (_ADOC, f"= 7. Queue\n\nDate: 2025-03-14\n\n== Status\n\nAccepted.{_ADOC_BODY}"),
    "adoc attributes": (_ADOC, f"= Queue\n:status: accepted\n:revdate: 2025-03-14{_ADOC_BODY}"),
    "adoc list": (_ADOC, f"= Queue\n\nStatus:: Accepted\nDate:: 2025-03-14{_ADOC_BODY}"),
    "adoc table": (_ADOC, f"= Queue\n\n|===\n|Status |Accepted\n\n|Date\n|2025-03-14\n|==={_ADOC_BODY}"),
}
