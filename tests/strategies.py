"""Text that is likely to meet the corners of a Markdown reader."""

from hypothesis import strategies as st

_PIECES = [
    *(
        "\n",
        "\n",
        "\n\n",
        " ",
        "    ",
        "\t",
        "- ",
        "1. ",
        "> ",
        "# ",
        "---",
        "===",
        "```",
        "`",
        "|",
        "|-|-|",
        "**",
        "~~",
    ),
    *(
        "<rules>",
        "</rules>",
        "<!--",
        "-->",
        "[",
        "](a.md)",
        "@b.md",
        "\\",
        "&amp;",
        ":",
        ".",
        "İ",
        "\x0c",
        "\u2028",
        "\xa0",
    ),
    *("Never use Gulp", "Always", "unless", "禁止使用", "until March 2026", "`src/a.py`"),
    *("<!-- hygiene: until 2026-01-01 -->", "<!-- hygiene: ignore invalid -->", "<!-- hygiene: "),
]
markdown = st.lists(st.sampled_from(_PIECES), max_size=30).map("".join)
