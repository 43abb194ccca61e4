"""What a column can hold that makes it no feature, and how each is told."""

from enum import Enum, auto

from ..._language import tr_later


class Fault(Enum):
    EMPTY = auto()
    GAPS = auto()
    CONSTANT = auto()
    DATES = auto()
    MIXTURE = auto()
    FREE_TEXT = auto()
    IDS = auto()
    ROW_NUMBERS = auto()


LEFT_OUT = {
    Fault.EMPTY: tr_later("Left out for holding nothing but gaps: {columns}."),
    Fault.GAPS: tr_later("Left out for holding mostly gaps: {columns}."),
    Fault.CONSTANT: tr_later("Left out for holding the same word throughout: {columns}."),
    Fault.DATES: tr_later("Left out for holding dates or times: {columns}."),
    Fault.MIXTURE: tr_later("Left out for holding a mixture of numbers and text: {columns}."),
    Fault.FREE_TEXT: tr_later("Left out for holding IDs or free text: {columns}."),
    Fault.IDS: tr_later("Left out for holding IDs: {columns}."),
    Fault.ROW_NUMBERS: tr_later("Left out for holding row numbers: {columns}."),
}
NO_LABEL = {
    Fault.EMPTY: tr_later("The last column, “{column}”, holds nothing but gaps, so it is unlikely to be the label."),
    Fault.GAPS: tr_later("The last column, “{column}”, holds mostly gaps, so it is unlikely to be the label."),
    Fault.DATES: tr_later("The last column, “{column}”, holds dates or times, so it is unlikely to be the label."),
    Fault.MIXTURE: tr_later(
        "The last column, “{column}”, holds a mixture of numbers and text, so it is unlikely to be the label."
    ),
    Fault.FREE_TEXT: tr_later(
        "The last column, “{column}”, holds IDs or free text, so it is unlikely to be the label."
    ),
    Fault.IDS: tr_later("The last column, “{column}”, holds IDs, so it is unlikely to be the label."),
    Fault.ROW_NUMBERS: tr_later("The last column, “{column}”, holds row numbers, so it is unlikely to be the label."),
}
NO_NUMBERS = {
    Fault.DATES: tr_later("“{column}” holds dates or times, such as {cells}, and an SVM needs numbers."),
    Fault.MIXTURE: tr_later(
        "“{column}” holds a mixture of numbers and text, such as {cells}, and an SVM needs numbers."
    ),
    Fault.FREE_TEXT: tr_later("“{column}” holds IDs or free text, such as {cells}, and an SVM needs numbers."),
}
