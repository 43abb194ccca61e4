"""What an error means, told by its type and by the syntax that raised it. Its message changes between versions."""

import ast
import linecache
import warnings
from traceback import FrameSummary

from .._language import tr
from .attempts import Attempt, EndlessLoop
from .exercise import Exercise


def advice(exercise: Exercise, tried: Attempt) -> list[str]:
    """Some sentences, with no guess at the cause."""
    match tried.error:
        case EndlessLoop():
            stopped = tr("Your function did not finish, so the check stopped it. Can every loop in it end?")
            return [stopped, tr(exercise.on_error)]
        case TypeError() if tried.place is None:
            call = f"{exercise.name}({', '.join(exercise.parameters)})"
            return [tr("The check calls `{call}`. Keep those parameters.", call=call)]
        case UnboundLocalError():
            return [tr("On this input a variable is read before your function has given it a value.")]
        case NameError(name=name) if name in exercise.catalogue:
            line = f'{name} = exercises.use("{name}")'
            return [tr("To build on that exercise, put `{line}` above your function.", line=line)]
        case NameError():
            return [
                tr("A name is not defined. Check its spelling, and that the cell which defines or imports it has run.")
            ]
    return [_usual(tried.error, _nodes_at(tried.place) if tried.place else []), tr(exercise.on_error)]


def _usual(error: BaseException | None, nodes: list[ast.AST]) -> str:
    plain = type(error) is ValueError  # a subclass, such as that for a singular matrix, says more than we can
    match error, nodes:
        case TypeError(), [ast.BinOp(op=ast.BitXor()) | ast.AugAssign(op=ast.BitXor()), *_]:
            return tr("In Python a power is written `**`, and `^` means something else.")
        case TypeError() | ValueError(), [
            ast.Call(ast.Name("max" | "min") | ast.Attribute(attr="max" | "min"), [_, _, *_]),
            *_,
        ]:
            return tr(
                "If you meant to compare entry by entry, use `np.maximum` or `np.minimum`: `max` and `np.max` pick one "
                "out of many."
            )
        case ValueError(), _ if plain and _asks_for_truth(nodes):
            return tr("`if`, `and` and `or` take one value. For a whole array use `np.where`, `&` and `|`.")
        case ValueError(), _ if plain:
            return tr(
                "Your function stopped with an error. If arrays meet on that line, look for shapes that do not fit "
                "together: print the `.shape` of each."
            )
        case IndexError(), _:
            return tr(
                "An index does not fit what it is used on. The check varies the numbers of points and of features."
            )
    return tr("Your function stopped with an error.")


def _asks_for_truth(nodes: list[ast.AST]) -> bool:
    """Python may blame the `if` itself, or the name or comparison that it tests."""
    match nodes:
        case [ast.If() | ast.IfExp() | ast.While() | ast.Assert() | ast.BoolOp() | ast.UnaryOp(ast.Not()), *_]:
            return True
        case [ast.Compare(ops=[_, _, *_]), *_]:  # 0 < a < C holds an `and`
            return True
        case [ast.Compare() | ast.Name(), *around]:
            return _asks_for_truth(around)
    return False


def _nodes_at(place: FrameSummary) -> list[ast.AST]:
    """The piece of syntax that failed, and then those around it. There are none if the source is not at hand."""
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse("".join(linecache.getlines(place.filename)))
    except (SyntaxError, ValueError):
        return []
    start, end = (place.lineno or 0, place.colno or 0), (place.end_lineno or 0, place.end_colno or 0)
    nodes = (node for node in ast.walk(tree) if isinstance(node, ast.expr | ast.stmt))
    around: list[ast.AST] = [
        node
        for node in nodes
        if (node.lineno, node.col_offset) <= start and end <= (node.end_lineno or 0, node.end_col_offset or 0)
    ]
    return around[::-1]
