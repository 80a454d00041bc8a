"""A program that reads the fonts in some folders, and prints as JSON which draws each character.

`SystemFonts` runs it. A script goes to one font as far as possible, as letters join only in one.
"""

import json
import os
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Final, NamedTuple

import platformdirs
import pygame
from fontTools.ttLib import TTFont
from fontTools.unicodedata import script as script_of

from pacnet_client.render.faces import Face

_SUFFIXES: Final = (".ttf", ".otf", ".ttc", ".otc")
_PICTURE_TABLES: Final = ("CBDT", "sbix", "COLR")
# What each system uses for its own menus, and so is legible when small. A name may go on.
_PLAIN_FAMILIES: Final = (
    *("Noto Sans", "DejaVu Sans"),
    *("Segoe UI", "Microsoft YaHei", "Yu Gothic", "Malgun Gothic", "Leelawadee UI", "Nirmala UI"),
    *("Arial", "Hiragino Sans", "Heiti", "Apple SD Gothic", "Geeza Pro", "Thonburi", "Kohinoor"),
)
# The characters and marks of no one script, emoji among them.
_COMMON: Final = ("Zyyy", "Zinh")


class _Font(NamedTuple):
    path: str
    pictures: bool
    # How much each character that it has counts in its favour.
    merit: float
    codes: frozenset[int]


def font_folders() -> list[Path]:
    home = Path.home()
    if sys.platform == "win32":
        own = platformdirs.user_data_path() / "Microsoft" / "Windows" / "Fonts"
        return [Path(os.environ.get("WINDIR", "C:/Windows"), "Fonts"), own]
    if sys.platform == "darwin":
        return [Path("/System/Library/Fonts"), Path("/Library/Fonts"), home / "Library" / "Fonts"]
    shared = platformdirs.site_data_dir("fonts", multipath=True).split(os.pathsep)
    return [*map(Path, shared), platformdirs.user_data_path("fonts"), home / ".fonts"]


def survey(folders: Iterable[Path]) -> dict[int, Face]:
    """By code point."""
    offers: dict[str, list[tuple[_Font, set[int]]]] = defaultdict(list)
    fonts = list(_read_fonts(folders))
    scripts: dict[str, set[int]] = defaultdict(set)
    for code in frozenset[int]().union(*(font.codes for font in fonts)):
        scripts[script_of(chr(code))].add(code)
    for font in fonts:
        for script, codes in scripts.items():
            if offered := codes & font.codes:
                offers[script].append((font, offered))

    faces: dict[int, Face] = {}
    for script, offered_by in offers.items():
        offered_by.sort(key=lambda offer: _worth(offer[0], len(offer[1]), script), reverse=True)
        for font, offered in offered_by:
            fresh = offered.difference(faces)
            if fresh and _can_draw(font, fresh):
                faces |= dict.fromkeys(fresh, Face(font.path, script, font.pictures))
    return faces


def _worth(font: _Font, count: int, script: str) -> tuple[bool, float]:
    return font.pictures == (script in _COMMON), count * font.merit


def _read_fonts(folders: Iterable[Path]) -> Iterator[_Font]:
    for folder in folders:
        for path in sorted(folder.rglob("*")):
            # Apple's LastResort claims every character, and draws a box for it.
            if path.suffix.lower() in _SUFFIXES and "lastresort" not in path.name.lower():
                try:
                    yield _read_font(path)
                except Exception:  # fontTools has no one error for a damaged file
                    continue


def _read_font(path: Path) -> _Font:
    # Of a collection, pygame can open only the first font.
    with TTFont(path, fontNumber=0, lazy=True) as font:
        # Reading the glyphs' names would take most of the time.
        font.setGlyphOrder([])
        style = font["head"].macStyle
        is_bold, is_italic = style & 1, style & 2
        is_plain = (font["name"].getBestFamilyName() or "").startswith(_PLAIN_FAMILIES)
        # pygame's own font, which these stand beside, is bold.
        merit = (4 if is_plain else 1) * (1.5 if is_bold else 1) * (0.1 if is_italic else 1)
        pictures = any(table in font for table in _PICTURE_TABLES)
        codes = frozenset(code for code in font.getBestCmap() if code <= sys.maxunicode)
        return _Font(str(path), pictures, merit, codes)


def _can_draw(font: _Font, codes: set[int]) -> bool:
    """Some fonts are in formats that SDL opens but draws blank."""
    chars = [char for char in map(chr, sorted(codes)) if char.isprintable()]
    sample = "".join(chars[:: len(chars) // 4 + 1])
    try:
        image = pygame.font.Font(font.path, 16).render(sample, True, "white")
        return bool(image.get_bounding_rect())
    except (pygame.error, OSError):
        return False


def main(arguments: list[str]) -> None:
    pygame.font.init()
    by_code = survey([Path(each) for each in arguments] or font_folders())
    numbers = {face: number for number, face in enumerate(dict.fromkeys(by_code.values()))}
    edges = {0, *by_code, *(code + 1 for code in by_code)}
    starts = sorted(
        code for code in edges if not code or by_code.get(code) != by_code.get(code - 1)
    )
    choices = [numbers[by_code[code]] if code in by_code else None for code in starts]
    print(json.dumps({"faces": list(numbers), "starts": starts, "choices": choices}))


if __name__ == "__main__":
    main(sys.argv[1:])
