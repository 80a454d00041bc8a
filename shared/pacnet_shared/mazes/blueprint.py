"""The plan of a generated maze's left half: blocks on a lattice, joined into pieces of wall.

The lattice's lines are three or more tiles apart, so the *blocks* between them are at least two
tiles thick. Neighbouring blocks are joined into *pieces*, like the arcade's bars, Ls and Ts, and a
corridor runs wherever two pieces meet. Every corridor is thus part of a loop round some piece, and
there can be no dead end.
"""

from dataclasses import dataclass
from itertools import accumulate, product
from typing import Final, NamedTuple

from pacnet_shared.geometry import DIRECTIONS, DX, DY
from pacnet_shared.mazes.dice import Dice

# Two tiles of wall and one of corridor.
PITCH_TILES: Final = 3
# A first column of this pitch is too thin to stand alone, and makes steps in the side walls.
_STEP_TILES: Final = 2
_PIECE_SIZES: Final = (2, 3, 3, 3, 4, 4, 4, 5)
_LONGEST_PIECE_BLOCKS: Final = 3


class Block(NamedTuple):
    col: int
    row: int


# A piece is known by one of its blocks. This one is the outer wall and all that is joined to it.
BORDER: Final = Block(-1, -1)


@dataclass(frozen=True)
class Blueprint:
    """Block (c, r) lies right of line `xs[c]` and below `ys[r]`. The last column is the middle."""

    xs: list[int]
    ys: list[int]
    pieces: dict[Block, Block]
    # These three are indexes into `ys`. The house fills two rows of the last two columns.
    house_line: int
    pacman_line: int
    tunnel_lines: list[int]

    def divides(self, one: Block, other: Block) -> bool:
        return self.pieces.get(one, BORDER) != self.pieces.get(other, BORDER)


def draw_blueprint(width: int, height: int, dice: Dice) -> Blueprint:
    # The house is 8 tiles wide in a maze of even width, and 9 in one of odd width.
    span = (width - 10) // 2 - 1
    # Five tiles hold no two blocks, and a single one would be too thick.
    stepped = span == 5 or (span > 5 and dice.chance(70))
    first = [_STEP_TILES] * stepped
    across = [*first, *_pitches(span - sum(first), dice), PITCH_TILES]

    down = _pitches(height - 3 - 2 * PITCH_TILES, dice)
    house_line = (len(down) - dice.below(2) + len(down) % 2) // 2
    down[house_line:house_line] = [PITCH_TILES] * 2
    pacman_line = max(house_line + 3, min(house_line + 4, len(down) - dice.below(2)))

    xs, ys = list(accumulate(across, initial=1)), list(accumulate(down, initial=1))
    plan = Blueprint(xs, ys, {}, house_line, pacman_line, _tunnel_lines(len(down), dice))
    _Mason(plan, int(stepped), dice).build()
    return plan


def _pitches(span_tiles: int, dice: Dice) -> list[int]:
    count, spare = divmod(span_tiles, PITCH_TILES)
    return dice.shuffled(PITCH_TILES + (index < spare) for index in range(count))


def _tunnel_lines(rows: int, dice: Dice) -> list[int]:
    """One near the middle, or one in each of several bands. None runs along a corner."""
    count = 1 + rows // 14 + dice.below(2)
    if count == 1:
        return [rows // 2 + dice.below(3) - 1 + rows % 2 * dice.below(2)]
    band = (rows - 1) // count
    lines = [1 + index * band + dice.below(band - 1) for index in range(count)]
    return lines if dice.chance(50) else [rows - line for line in lines]


class _Mason:
    """Gives every block of a blueprint to a piece."""

    def __init__(self, plan: Blueprint, first_col: int, dice: Dice) -> None:
        self._plan, self._pieces, self._dice = plan, plan.pieces, dice
        self._first_col, self._middle_col = first_col, len(plan.xs) - 1
        self._rows = len(plan.ys) - 1
        self._blocks = [
            Block(*at) for at in product(range(first_col, len(plan.xs)), range(self._rows))
        ]
        self._free = set(self._blocks)
        # The pieces that may still grow.
        self._members: dict[Block, list[Block]] = {}

    def build(self) -> None:
        house = Block(self._middle_col, self._plan.house_line)
        for col, row in product((house.col - 1, house.col), (house.row, house.row + 1)):
            self._give(Block(col, row), house)
        self._thicken_border()
        for block in self._dice.shuffled(self._blocks):
            if block in self._free:
                self._grow_from(block)
        for lone in [piece for piece, members in self._members.items() if len(members) == 1]:
            self._adopt(lone)
        if self._first_col:
            self._step_sides()

    def _give(self, block: Block, piece: Block) -> None:
        self._pieces[block] = piece
        self._free.discard(block)

    def _thicken_border(self) -> None:
        """Long tunnels between two banks, and stubs that break up the top and bottom corridors."""
        plan, dice = self._plan, self._dice
        beside_house = self._middle_col - 2
        if self._first_col < beside_house:
            for line in plan.tunnel_lines:
                if 1 < line < self._rows - 1 and dice.chance(45):
                    self._give(Block(self._first_col, line - 1), BORDER)
                    self._give(Block(self._first_col, line), BORDER)
        ends = ((0, plan.house_line, 70), (self._rows - 1, self._rows - plan.pacman_line, 25))
        for row, room_rows, percent in ends:
            for col in range(self._middle_col - dice.below(2), self._first_col + 1, -4):
                if room_rows > 1 and dice.chance(percent):
                    self._give(Block(col, row), BORDER)

    def _grow_from(self, first: Block) -> None:
        self._give(first, first)
        members = self._members[first] = [first]
        size = self._dice.choice(_PIECE_SIZES)
        while self._size(members) < size:
            options = [
                block
                for member in members
                for block in self._neighbours(member)
                if block in self._free and self._is_shapely([*members, block])
            ]
            if not options:
                return
            members.append(self._dice.choice(options))
            self._give(members[-1], first)

    def _adopt(self, lone: Block) -> None:
        """A maze of single blocks is a plain grid, so one joins a neighbour where that can be."""
        for block in self._dice.shuffled(self._neighbours(lone)):
            members = self._members.get(self._pieces.get(block, BORDER))
            if len(self._members[lone]) == 1 and members and self._is_shapely([*members, lone]):
                members.append(self._members.pop(lone)[0])
                self._give(lone, self._pieces[block])
                return

    def _step_sides(self) -> None:
        """Each thin block joins the piece beside it, or the border along an upright piece."""
        for row in range(self._rows):
            piece = self._pieces[Block(1, row)]
            upright = any(self._pieces.get(Block(1, row + step)) == piece for step in (-1, 1))
            above = [self._pieces.get(Block(0, row - step)) for step in (1, 2, 3)]
            steps = upright and 0 < row < self._rows - 1 and above != [BORDER] * 3
            self._give(Block(0, row), BORDER if steps else piece)

    def _neighbours(self, block: Block) -> list[Block]:
        return [Block(block.col + DX[way], block.row + DY[way]) for way in DIRECTIONS]

    def _with_mirror(self, members: list[Block]) -> set[Block]:
        """A piece in the middle column goes on into the right half."""
        whole = set(members)
        if any(block.col == self._middle_col for block in members):
            whole.update(Block(2 * self._middle_col - col, row) for col, row in members)
        return whole

    def _size(self, members: list[Block]) -> int:
        return len(self._with_mirror(members))

    def _is_shapely(self, members: list[Block]) -> bool:
        """Small, short, nowhere two blocks thick, and clear of Pac-Man's start."""
        whole = self._with_mirror(members)
        below_pacman = Block(self._middle_col, self._plan.pacman_line)
        return (
            len(whole) <= max(_PIECE_SIZES)
            and all(len(set(axis)) <= _LONGEST_PIECE_BLOCKS for axis in zip(*whole, strict=True))
            and not any({(c + 1, r), (c, r + 1), (c + 1, r + 1)} <= whole for c, r in whole)
            and not {below_pacman, (below_pacman.col, below_pacman.row - 1)} <= whole
        )
