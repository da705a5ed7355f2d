"""Names such as `Goblin 3`, which tell one of a crowd from the others."""


def name_and_number(name: str) -> tuple[str, str]:
    """`Goblin` and `3`. The number is empty unless it is a word of its own."""
    stem, _, last_word = name.rpartition(" ")
    return (stem, last_word) if last_word.isdecimal() else (name, "")


def without_number(name: str) -> str:
    """What those of a kind share: `Goblin`, for `Goblin 3` and also for `Goblin3`."""
    return name.rstrip("0123456789 ")
