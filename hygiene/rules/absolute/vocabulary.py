"""A language's named word lists, and the alternatives that one step of a phrase allows."""

_BUILT_IN = {"<word>": "*", "<number>": " ".join(f"{digit}* v{digit}*" for digit in range(10))}


class Choice:
    """Any one of some words, runs of words, `*endings` and `beginnings*`."""

    def __init__(self) -> None:
        self.single: set[str] = set()
        self.runs_from: dict[str, list[list[str]]] = {}  # by their first word
        self.runs_to: dict[str, list[list[str]]] = {}  # by their last
        self.suffixes: tuple[str, ...] = ()
        self.prefixes: tuple[str, ...] = ()

    def add(self, option: str, spaced: bool) -> None:
        if option[0] == "*":
            self.suffixes += (option[1:],)
        elif option[-1] == "*":
            self.prefixes += (option[:-1],)
        elif "_" in option or not (spaced or option.isascii() or len(option) == 1):
            pieces = option.split("_")
            self._add_run([word for piece in pieces for word in ([piece] if spaced or piece.isascii() else piece)])
        else:
            self.single.add(option)

    def include(self, other: "Choice") -> None:
        self.single |= other.single
        self.suffixes += other.suffixes
        self.prefixes += other.prefixes
        for runs in other.runs_from.values():
            for run in runs:
                self._add_run(run)

    def _add_run(self, run: list[str]) -> None:
        self.runs_from.setdefault(run[0], []).append(run)
        self.runs_to.setdefault(run[-1], []).append(run)


class Vocabulary:
    def __init__(self, lists: dict[str, str], spaced: bool) -> None:
        self._lists = {f"<{name}>": text for name, text in lists.items()} | _BUILT_IN
        self.spaced = spaced
        self._choices: dict[str, Choice] = {}

    def choice(self, text: str) -> Choice:
        """`text` is a list's name, or alternatives parted by slashes."""
        if text not in self._choices:
            choice = self._choices[text] = Choice()
            for option in self._lists[text].split() if text in self._lists else text.split("/"):
                if option in self._lists:
                    choice.include(self.choice(option))
                else:
                    choice.add(option, self.spaced)
        return self._choices[text]
