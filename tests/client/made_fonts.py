"""Tiny fonts made for a test, so that none depends on what this computer has installed."""

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen

EM = 1000


def make_font(path, heights, family="Test", features="", red=False):
    """Each glyph is a bar, so many tenths of an em high. One-letter names are characters."""
    names = {each: f"u{ord(each):05X}" if len(each) == 1 else each for each in heights}
    bars = {".notdef": 0} | {names[each]: tenths for each, tenths in heights.items()}
    builder = FontBuilder(EM, isTTF=True)
    builder.setupGlyphOrder(list(bars))
    builder.setupCharacterMap({ord(each): names[each] for each in heights if len(each) == 1})
    builder.setupGlyf({name: _bar(tenths) for name, tenths in bars.items()})
    builder.setupHorizontalMetrics(dict.fromkeys(bars, (600, 100)))
    builder.setupHorizontalHeader(ascent=1200, descent=-300)
    builder.setupNameTable({"familyName": family, "styleName": "Regular"})
    builder.setupOS2()
    builder.setupPost()
    if features:
        builder.addOpenTypeFeatures(features)
    if red:
        # As Windows' own emoji are made: layers of outlines, each in a colour.
        builder.setupCOLR({name: [(name, 0)] for name in names.values()}, version=0)
        builder.setupCPAL([[(1, 0, 0, 1)]])
    builder.save(path)
    return str(path)


def _bar(tenths):
    pen = TTGlyphPen(None)
    if tenths:
        pen.moveTo((100, 0))
        for corner in ((100, tenths * 100), (500, tenths * 100), (500, 0)):
            pen.lineTo(corner)
        pen.closePath()
    return pen.glyph()
