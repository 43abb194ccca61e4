"""Add the built lessons' code cells to the grader's record of them. Nothing is ever taken out.

The grader runs a cell that it does not know as the learner's own, so it must know those of every release.
"""

import argparse
from pathlib import Path

from svmteach.classroom.grading import known

NOTEBOOKS = Path(__file__).resolve().parents[1] / "notebooks"


def built(notebooks: Path) -> list[Path]:
    """The lessons of every edition."""
    return sorted([*notebooks.glob("*.ipynb"), *notebooks.glob("[!.]*/*.ipynb")])


def record(notebooks: list[Path]) -> None:
    before, after = known.LessonCells([]).digests, known.LessonCells(notebooks).digests
    known.RECORD.write_bytes("".join(f"{digest}\n" for digest in sorted(after)).encode("ascii"))
    print(f"{len(after - before)} cells added to the grader's record, {len(after)} in all")


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("notebooks", nargs="*", type=Path, help="default: the built lessons of every edition")
    record(parser.parse_args(arguments).notebooks or built(NOTEBOOKS))


if __name__ == "__main__":
    main()
