"""A formula copied from the lesson may still read the lesson's arrays, a fault that no working by hand finds."""

import numpy as np

from .._language import commas, tr
from .exercise import Function
from .graph import reads


def stray_arrays(function: Function) -> str:
    """A sentence naming the notebook's arrays that the function reads, itself or through its helpers, if any."""
    home = getattr(function, "__globals__", {})
    found = reads(function, lambda _, value: value if getattr(value, "__globals__", None) is home else None)
    for reader, values in found.items():
        if arrays := [f"`{name}`" for name, value in values.items() if isinstance(value, np.ndarray)]:
            return tr(
                "`{name}` reads {arrays} from the notebook. Is that meant?", name=reader.__name__, arrays=commas(arrays)
            )
    return ""
