"""Our font for Chinese, for a machine that has none. README.md, beside this file, gives its credit and licence."""

from pathlib import Path

FAMILY, FILE = "Svmteach Sans SC", Path(__file__).with_name("svmteach-sans-sc.otf")
LICENCE, FALLBACK = FILE.with_name("OFL.txt"), FILE.with_name("fallback.css")
# The usual systems' own, which have every character and a true bold.
SYSTEM = "Microsoft YaHei", "PingFang SC", "Hiragino Sans GB", "Noto Sans CJK SC"
LANGUAGES = {"zh"}  # whose pages must bring the font with them
