"""Rebuild our font for Chinese from Debian's fonts-noto-cjk. svmteach/fonts/README.md says what it holds."""

import argparse
import hashlib
import json
from pathlib import Path

import matplotlib
from fontTools import subset
from fontTools.ttLib import TTFont

from svmteach._language import LOCALE
from svmteach.fonts import FAMILY, FILE

ROOT = Path(__file__).resolve().parents[1]
DEJAVU = Path(matplotlib.get_data_path(), "fonts", "ttf", "DejaVuSans.ttf")
SHA256 = "b76b0433203017ca80401b2ee0dd69350349871c4b19d504c34dbdd80541690a"
SIMPLIFIED = 2  # its place among the fonts in the file
COMMON_ROWS = 1, 3, *range(16, 56)  # of GB 2312: punctuation, full-width forms, and level 1
LIKELY = "鸢萼鳍喙阈熵帧渲浏骰诠斐"  # rarer, but at home in this subject


def characters_in(font: Path) -> set[str]:
    with TTFont(font) as opened:
        return set(map(chr, opened.getBestCmap()))


def written() -> dict[Path, set[str]]:
    """The characters of each edition's sources, notebooks and catalogue."""
    files = [*ROOT.glob("notebooks/source/*/*.md"), *LOCALE.glob("*/*/*.po")]
    texts = {file: file.read_text(encoding="utf-8") for file in files}
    for file in ROOT.glob("notebooks/[a-z]*/*.ipynb"):
        texts[file] = json.dumps(json.loads(file.read_bytes()), ensure_ascii=False)
    return {file: set(text) - {"\n", "\t"} for file, text in texts.items()}


def wanted() -> set[str]:
    codes = (bytes([0xA0 + row, 0xA0 + cell]) for row in COMMON_ROWS for cell in range(1, 95))
    common = "".join(code.decode("gb2312", "ignore") for code in codes)
    return set(common).union(LIKELY, *written().values()) - characters_in(DEJAVU)


def rename(font: TTFont) -> None:
    """The copyright, the designers and the licence stay as they are."""
    postscript = FAMILY.replace(" ", "") + "-Regular"
    for number, name in {1: FAMILY, 3: postscript, 4: FAMILY, 6: postscript}.items():
        font["name"].setName(name, number, 3, 1, 0x409)
    outlines = font["CFF "].cff
    outlines.fontNames = [postscript]
    outlines[0].FamilyName = outlines[0].FullName = FAMILY
    for number, part in enumerate(outlines[0].FDArray):
        part.FontName = f"{postscript}-{number}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", type=Path, help="the package's NotoSansCJK-Regular.ttc")
    source = parser.parse_args().source
    if hashlib.sha256(source.read_bytes()).hexdigest() != SHA256:
        raise SystemExit(f"{source} is not the file that svmteach/fonts/README.md credits.")
    font = TTFont(source, fontNumber=SIMPLIFIED, recalcTimestamp=False)
    options = subset.Options(hinting=False, name_IDs=["*"], notdef_outline=True, layout_features=[])
    options.drop_tables += ["BASE", "GDEF", "GPOS", "GSUB", "VORG", "vhea", "vmtx"]  # we set no vertical text
    subsetter = subset.Subsetter(options)
    subsetter.populate(text="".join(wanted()))
    subsetter.subset(font)
    rename(font)
    font.save(FILE)
    print(f"{FILE.name}: {len(characters_in(FILE)):,} characters in {FILE.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
