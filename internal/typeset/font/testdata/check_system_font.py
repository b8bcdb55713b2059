"""Checks a system font with fontTools and FreeType.

Usage: check_system_font.py FONT FAMILY SOURCE... < TABLE

Each line of the table is CODE=letter. At the character that code page 932 makes of the
code, the font must draw what the first source that has the letter draws, fitted to its cell.
"""
import io
import sys

import freetype
from fontTools.ttLib import TTFont
from fontTools.ttLib.sfnt import calcChecksum

SIZE = 64
path, family, *source_paths = sys.argv[1:]

tables = TTFont(path, checkChecksums=2)
tables.ensureDecompiled()
with open(path, "rb") as file:
    assert calcChecksum(file.read()) == 0xB1B0AFBA
assert tables["name"].getDebugName(1) == family
assert tables["name"].getDebugName(0), "the sources' copyright is gone"
assert tables["OS/2"].ulCodePageRange1 >> 17 & 1
assert tables["OS/2"].panose.bProportion == 9 and tables["post"].isFixedPitch
assert "DSIG" not in tables


def totals():
    head, maxp = tables["head"], tables["maxp"]
    return head.xMin, head.yMin, head.xMax, head.yMax, maxp.maxPoints, maxp.maxContours


# Saving makes fontTools work out the totals for itself.
stated = totals()
tables.save(io.BytesIO())
assert stated == totals(), (stated, totals())


def draw(face, char, squeeze=1.0, left=0.0):
    face.set_pixel_sizes(0, SIZE)
    face.set_transform(freetype.Matrix(round(squeeze * 65536), 0, 0, 65536), freetype.Vector(round(left * 64), 0))
    face.load_char(char, freetype.FT_LOAD_RENDER | freetype.FT_LOAD_NO_HINTING)
    glyph = face.glyph
    pitch, x, y = glyph.bitmap.pitch, glyph.bitmap_left, -glyph.bitmap_top
    return {(x + i % pitch, y + i // pitch): ink for i, ink in enumerate(glyph.bitmap.buffer)}


made = freetype.Face(path)
sources = [freetype.Face(source) for source in source_paths]
lines = sys.stdin.buffer.read().decode().splitlines()
for line in lines:
    digits, letter = line.split("=", 1)
    code = bytes.fromhex(digits)
    cell = len(code) * SIZE / 2

    source = next(face for face in sources if face.get_char_index(letter))
    draw(source, letter)
    advance = source.glyph.linearHoriAdvance / 65536
    squeeze = min(1, cell / advance)
    want = draw(source, letter, squeeze, (cell - squeeze * advance) / 2)

    got = draw(made, code.decode("cp932"))
    assert made.glyph.linearHoriAdvance == cell * 65536, line

    # FreeType flattens the two kinds of curve differently, by up to a quarter of a pixel.
    differences = [abs(got.get(at, 0) - want.get(at, 0)) for at in got.keys() | want.keys()]
    assert max(differences, default=0) <= 64, (line, max(differences))
    assert sum(differences) <= 0.03 * sum(want.values()), (line, sum(differences) / sum(want.values()))

print(len(lines), "letters agree")
