"""`make docs`: writes the tables of commands and keys into the manual."""

import re
from pathlib import Path

from tracker.language.verbs import VERBS_BY_TOPIC
from tracker.topics import catalogue  # noqa: F401 (fills the table of verbs)
from tracker.ui.keymap import Keymap
from tracker.ui.main.actions import ACTIONS, USUAL_KEYS


def _verbs() -> str:
    sections = []
    for topic, verbs in VERBS_BY_TOPIC.items():
        rows = [f"| `{verb.usage}` | {verb.summary} |" for verb in verbs]
        rows = [re.sub(r"(?<=\S)\|(?=\S)", r"\\|", row) for row in rows]
        sections.append("\n".join([f"## {topic}\n", "| Command | Does |", "|---|---|", *rows]))
    return "\n\n".join(sections)


def _keys() -> str:
    keys = Keymap(USUAL_KEYS)
    rows = [
        f"| {group * (action is actions[0])} "
        f"| {f'`{keys.shown(action.id)}`' if action.key else 'under `m`'} | {action.label} "
        f"| `{action.id}` |"
        for group, actions in ACTIONS.items()
        for action in actions
    ]
    return "\n".join(["| | Key | Does | Name in keys.toml |", "|---|---|---|---|", *rows])


def pages() -> dict[Path, str]:
    """Each page as it should read."""
    tables = {"commands.md": _verbs(), "keys.md": _keys()}
    written = {}
    for name, table in tables.items():
        path = Path(__file__).with_name(name)
        before, mark, rest = path.read_text(encoding="utf-8").partition("`make docs` -->\n")
        written[path] = f"{before}{mark}\n{table}\n\n{rest[rest.index('<!-- end -->') :]}"
    return written


if __name__ == "__main__":
    for page, text in pages().items():
        page.write_text(text, encoding="utf-8")
