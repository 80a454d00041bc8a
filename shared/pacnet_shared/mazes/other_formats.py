"""Says what a file is when it is no maze of ours, since its first bad line would mislead."""

import re
from collections import Counter
from typing import Final

from pacnet_shared.mazes.source import BadMaze, lines_of

_OURS: Final = "pacnet reads a grid of # for walls, . for dots and P for Pac-Man"

# One line is enough to tell these.
_SIGNS: Final = (
    (r"\{\\rtf", "this is rich text; save it as plain text"),
    (r"<{7}", "this is a merge conflict; keep one side and remove the markers"),
    (r"<[?!a-zA-Z]", f"this is a web page or XML, but {_OURS}"),
    (r"```", "this is a Markdown fence; remove it and keep the grid"),
    (r'.*"pacai\.gridworld', "this is a pacai gridworld, which has rewards and no dots"),
    (r"""[\[{]?\s*["'].*["'],$""", "this is code or JSON; keep the rows, without their quotes"),
)
_NUMBERS: Final = re.compile(r"[\[{(]*\d[\d\s,;\[\]{}()-]*")
_ROW: Final = re.compile(r"[#%.opg -]+|[#%].*[#%]", re.IGNORECASE)
_OUR_EDGES: Final = "#%.-oOpPgG;/"


def other_format(text: str) -> BadMaze | None:
    """For a text that has been refused already. None if it seems to be meant as one of ours."""
    lines = {number: line.strip() for number, line in enumerate(lines_of(text), 1) if line}
    if not lines:
        return None
    for pattern, cause in _SIGNS:
        for number, line in lines.items():
            if re.match(pattern, line):
                return BadMaze(number, 1, cause)
    first = min(lines)

    def mostly(numbers: list[int]) -> bool:
        return len(numbers) > 1 and 2 * len(numbers) > len(lines)

    numbers = [number for number, line in lines.items() if _NUMBERS.fullmatch(line)]
    if mostly(numbers):
        return BadMaze(numbers[0], 1, f"this is a table of numbers, but {_OURS}")
    if lines[first][0] in "[{" and "---" not in text:
        return BadMaze(first, 1, f"this is JSON, but {_OURS}")
    if numbers == [first] and len(lines) > 1:
        return BadMaze(first, 1, "a maze does not begin with its size or number; remove this line")
    separated = [number for number, line in lines.items() if _is_separated(line)]
    if mostly(separated):
        cause = "the tiles have commas, tabs or spaces between them; write one character a tile"
        return BadMaze(separated[0], 1, cause)

    ((width, _),) = Counter(map(len, lines.values())).most_common(1)
    rows = [number for number, line in lines.items() if len(line) == width]
    edges = Counter(lines[number][0] for number in rows)
    if mostly(rows) and not any(edge in _OUR_EDGES for edge in edges):
        walls = " and ".join(repr(edge) for edge, _ in edges.most_common(2))
        return BadMaze(rows[0], 1, f"the walls are drawn with {walls}, but {_OURS}")
    if len(lines) > 1 and not any(map(_ROW.fullmatch, lines.values())) and ":" not in lines[first]:
        return BadMaze(first, 1, f"there is no grid in this file; {_OURS}")
    return None


def _is_separated(line: str) -> bool:
    between = set(line[1::2])
    return len(line) > 4 and len(between) == 1 and between < set(",;\t ")
