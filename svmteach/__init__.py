"""Support vector machines, written to be read: the package under the svmteach course.

docs/api.md lists what is public. Everything else is internal.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from ._language import set_language
from .errors import NotSeparableError

if TYPE_CHECKING:
    from .data.predictions import save_predictions
    from .data.tables import load_table
    from .estimators import SVC, SVR, OneClassSVM

__all__ = ["SVC", "SVR", "NotSeparableError", "OneClassSVM", "load_table", "save_predictions", "set_language"]
__version__ = "0.1.0"

# scikit-learn takes a second to import, and neither the mathematics nor the command line needs it.
_ON_DEMAND = {
    "SVC": ".estimators",
    "SVR": ".estimators",
    "OneClassSVM": ".estimators",
    "load_table": ".data.tables",
    "save_predictions": ".data.predictions",
}


def __getattr__(name: str) -> Any:
    if name in _ON_DEMAND:
        return getattr(import_module(_ON_DEMAND[name], __name__), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
