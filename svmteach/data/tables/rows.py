"""Choosing the rows, with a reason for each that is dropped and a way to keep them."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np

from ..._language import commas, sentences, tr, tr_later, tr_n
from .columns import Column
from .report import Cures, Report, TableError, listed, spans

_SENTENCES = {
    "gap": tr_later("The value in “{column}” is missing."),
    "unseen": tr_later("The value “{cell}” in “{column}” is not among those of the first table."),
    "not a number": tr_later("The value “{cell}” in “{column}” is not a number."),
}


class Reason(NamedTuple):
    """Why a row of the file is not a row of X."""

    kind: Literal["gap", "unseen", "not a number"]
    column: str
    cell: str

    def __str__(self) -> str:
        return tr(_SENTENCES[self.kind], column=self.column, cell=self.cell)


def choose_rows(
    used: Sequence[Column], lines: np.ndarray, removable: list[str], gap_words: Sequence[str], report: Report
) -> tuple[np.ndarray, dict[int, Reason]]:
    """Which rows can be read in every column in use, and why not the others. `removable` columns could be left out."""
    kept = _complete(used)
    gappy = sorted((column for column in used if not column.present.all()), key=lambda column: column.present.sum())
    if not gappy:
        return kept, {}
    dropped = {int(lines[i]): _reason(gappy, i) for i in np.flatnonzero(~kept).tolist()}
    counts = [tr("{n:,} in “{column}”", n=(~column.present).sum(), column=column.name) for column in gappy[:6]]
    where = commas(counts + ["…"] * (len(gappy) > 6))
    advice, cures = _ways_to_keep(gappy, removable, gap_words)
    if not kept.any():
        cause = tr("Every row has a gap or a value that cannot be used ({where}).", where=where)
        raise TableError(sentences(cause, str(dropped[lines[0]]), *advice), **cures)
    count = _count(dropped, where)
    if _too_many(~kept):
        share = tr("That is {share:.0%} of the table.", share=len(dropped) / len(kept))
        report.note(sentences(count, share, *advice), warning=True, **cures)
    else:
        report.note(count, columns=cures.get("columns", []))
    if written := sorted({cell for column in gappy for cell in column.written_gaps}):
        report.note(tr("Taken to mean a gap: {cells}.", cells=listed(written)), missing=[_without(gap_words, written)])
    return kept, dropped


def _count(dropped: dict[int, Reason], where: str) -> str:
    if any(reason.kind == "unseen" for reason in dropped.values()):
        return tr_n(
            "Dropped {n:,} row with gaps or unseen categories ({where}): {lines}.",
            "Dropped {n:,} rows with gaps or unseen categories ({where}): {lines}.",
            len(dropped),
            where=where,
            lines=spans(dropped, 8),
        )
    return tr_n(
        "Dropped {n:,} row with gaps ({where}): {lines}.",
        "Dropped {n:,} rows with gaps ({where}): {lines}.",
        len(dropped),
        where=where,
        lines=spans(dropped, 8),
    )


def _complete(columns: Sequence[Column]) -> np.ndarray:
    return np.all([column.present for column in columns], axis=0)


def _too_many(lost: np.ndarray) -> bool:
    return bool(10 * lost.sum() > len(lost))


def _reason(gappy: list[Column], i: int) -> Reason:
    column = next(column for column in gappy if not column.present[i])
    cell = column.cells[i]
    kind = "gap" if cell not in column.strays else "not a number" if column.categories is None else "unseen"
    return Reason(kind, column.name, cell)  # type: ignore[arg-type]


def _ways_to_keep(gappy: list[Column], removable: list[str], gap_words: Sequence[str]) -> tuple[list[str], Cures]:
    advice, cures = [], {}
    # Among words, NA may be North America. Among numbers it can only be a gap.
    if written := sorted({cell for column in gappy if column.words for cell in column.written_gaps}):
        advice.append(tr("If {cells} is a real value, take it off the words that mean a gap.", cells=listed(written)))
        cures["missing"] = [_without(gap_words, written)]
    worst: list[str] = []
    lost = np.sum([~column.present for column in gappy], axis=0)
    for column in gappy:
        if column.name in removable and len(worst) + 1 < len(removable) and (not worst or _too_many(lost > 0)):
            worst.append(column.name)
            lost -= ~column.present
    if worst:
        advice.append(
            tr_n(
                "Leaving out {columns} would keep {n:,} row.",
                "Leaving out {columns} would keep {n:,} rows.",
                int((lost == 0).sum()),
                columns=listed(worst, 6),
            )
        )
        cures["columns"] = [[name for name in removable if name not in worst]]
    return advice or [tr("To keep such a row, fill in or correct its value in the file.")], cures


def _without(gap_words: Sequence[str], written: list[str]) -> list[str]:
    return [word for word in gap_words if word.casefold() not in map(str.casefold, written)]
