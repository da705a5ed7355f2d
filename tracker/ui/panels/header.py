"""The top line: where and when the game stands."""

from tracker.base.lines import Line, joined, toned
from tracker.campaign.overview import heading_parts
from tracker.campaign.state import State
from tracker.table import Table
from tracker.ui import drawing


def header_line(table: Table, state: State, status: Line, width: int) -> Line:
    """Short of room, the game's name goes first, then the longest names are cut."""
    campaign, game, *rest = heading_parts(table.name, table.pack, table.session, state)
    room = width - drawing.width_of(status) - 3
    parts: list[Line] = [[(campaign, "heading")], [(game, "dim")], *([(it, "")] for it in rest)]
    if drawing.width_of(joined(parts)) > room:
        del parts[1]
    while (excess := drawing.width_of(joined(parts)) - room) > 0:
        longest = max(parts, key=drawing.width_of)
        if drawing.width_of(longest) > 12:
            cut = max(drawing.width_of(longest) - max(excess // 2, 1), 12)
            parts[parts.index(longest)] = drawing.crop(longest, cut)
        elif len(parts) > 1:
            del parts[0]
        else:
            break
    return toned(drawing.spread([(" ", ""), *joined(parts)], [*status, (" ", "")], width), "strip")
