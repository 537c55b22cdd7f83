"""Wrong programs, made by rule from the code of a right one."""

import ast
import copy

import numpy as np

OPERATORS = {ast.Add: ast.Sub, ast.Sub: ast.Add, ast.Mult: ast.Div, ast.Div: ast.Mult}
COMPARISONS = {
    ast.GtE: (ast.LtE, ast.Gt, ast.Eq),
    ast.LtE: (ast.GtE, ast.Lt, ast.Eq),
    ast.Lt: (ast.Gt, ast.LtE),
    ast.Eq: (ast.GtE, ast.LtE, ast.NotEq),
    ast.NotEq: (ast.Eq, ast.Gt, ast.Lt),
}
FUNCTIONS = {
    "sum": ("mean", "max"),
    "mean": ("sum", "max"),
    "min": ("max", "mean"),
    "max": ("min",),
    "maximum": ("minimum",),
    "argmin": ("argmax",),
    "std": ("var",),
    "zeros": ("ones",),
    "pos": ("abs", "square"),
    "abs": ("square",),
    "sum_squares": ("norm", "norm1"),
    "norm1": ("norm", "sum_squares", "sum"),
    "Minimize": ("Maximize",),
    "Maximize": ("Minimize",),
    "StandardScaler": ("Normalizer", "PCA"),
}
ALIKE = [
    ("X_train", "X_valid"),
    ("y_train", "y_valid"),
    ("train", "test"),
    ("i", "j"),
    ("x1", "x2"),
    ("above", "below"),
]
TWINS = dict(ALIKE) | {second: first for first, second in ALIKE}
LIMITS = [">= 0", "<= 0", "== 0", "<= 1", ">= -1", "<= 10", ">= -10", "<= 100", ">= -100"]
INDICES = {"i", "j", "n", "support"}
LABELS = {"labels", "y", "y_train", "y_valid"}
NEVER_NEGATIVE = {"labels", "C", "lam", "eps", "t", "alpha"}
WITH_FEATURES = {"X", "X_train", "X_valid", "x"}


def changed(node, **fields):
    node = copy.copy(node)
    vars(node).update(fields)
    return node


def replacements(node):
    """What a slip of the hand or of the mind might put in the place of this node."""
    match node:
        case ast.BinOp(left, op, right):
            yield from (left, right)
            if type(op) in OPERATORS:
                yield changed(node, op=OPERATORS[type(op)]())
        case ast.UnaryOp(operand=operand):
            yield operand
        case ast.Compare(ops=[op]):
            yield from (changed(node, ops=[other()]) for other in COMPARISONS[type(op)])
        case ast.Constant(int(value) | float(value)):
            yield from map(ast.Constant, sorted({0, value + 1, 2 * value, value / 2} - {value}))
        case ast.Call(args=[argument], func=ast.Attribute(attr="abs" | "pos" | "sum" | "diag")):
            yield argument
        case ast.Call(args=[first, second], func=ast.Attribute(attr="multiply" | "maximum")):
            yield from (first, second)
        case ast.Call(args=[value, _, _], func=ast.Attribute(attr="clip")):
            yield value
        case ast.Attribute(attr=name):
            yield from (changed(node, attr=other) for other in FUNCTIONS.get(name, ()))
        case ast.Name(name, ast.Load()):
            others = [TWINS[name]] if name in TWINS else FUNCTIONS.get(name, ())
            yield from (changed(node, id=other) for other in others)
        case ast.List(items):
            yield from (changed(node, elts=items[:k] + items[k + 1 :]) for k in range(len(items)))


class Swap(ast.NodeTransformer):
    """Copies a tree, with one node replaced."""

    def __init__(self, old, new):
        self.old, self.new = old, new

    def visit(self, node):
        if node is self.old:
            return self.new
        lists = {name: list(part) for name, part in ast.iter_fields(node) if type(part) is list}
        return self.generic_visit(changed(node, **lists))


def calls(function, name):
    found = (node for node in ast.walk(function) if isinstance(node, ast.Call))
    return [call for call in found if ast.unparse(call.func) == name]


def with_one_node_changed(function):
    for node in ast.walk(function):
        for new in replacements(node):
            mutant = Swap(node, new).visit(function)
            lines = zip(*(ast.unparse(f).splitlines() for f in (function, mutant)), strict=True)
            for old_line, new_line in lines:
                if old_line != new_line:
                    yield new_line.strip(), mutant


def with_a_constraint_added(function):
    variables = [
        name.id
        for line in function.body
        if isinstance(line, ast.Assign) and calls(line, "cp.Variable")
        for name in ast.walk(line.targets[0])
        if isinstance(name, ast.Name)
    ]
    for problem in calls(function, "cp.Problem"):
        objective, *constraints = map(ast.unparse, problem.args)
        for rule in (f"{variable} {limit}" for variable in variables for limit in LIMITS):
            code = f"cp.Problem({objective}, {' + '.join([*constraints, f'[{rule}]'])})"
            yield f"also {rule}", Swap(problem, ast.parse(code, mode="eval").body).visit(function)


def first_lines(name, value):
    """Lines that make a function ignore some of an argument. `value` is one that it may get."""
    if name == "candidates":
        for k in range(-2, 5):
            yield f"return candidates[{k} % len(candidates)]"
            yield f"return sorted(candidates)[{k} % len(candidates)]"
        yield from ("candidates = candidates[1:]", "candidates = candidates[:-1]")
    elif name in INDICES:
        yield f"{name} = np.sort({name})" if np.ndim(value) else f"{name} = {value}"
    else:
        if name not in LABELS:
            yield f"{name} = np.clip({name}, -100, 100)"
        if name not in NEVER_NEGATIVE:
            yield f"{name} = abs({name})"
        if np.ndim(value) == 0:
            yield from (f"{name} = {constant}" for constant in sorted({0, 1, value}))
            yield f"{name} = max({name}, 0.1)"
        elif name in LABELS:
            yield f"{name} = np.sort({name})"
        if name in WITH_FEATURES or name == "w":
            columns = f"np.arange({name}.shape[-1])"
            yield from (f"{name} = {name} * ({columns} != {k})" for k in range(4))
            yield f"{name} = {name} * ({columns} < 2)"


def with_an_argument_ignored(function, arguments):
    named = dict(zip((arg.arg for arg in function.args.args), arguments, strict=True))
    lines = [line for name, value in named.items() for line in first_lines(name, value)]
    if "X" in named:
        lines.append("X = X[:, :2]")
    if {"X", "y"} <= named.keys():
        lines += ["X, y = X[1:], y[1:]", "X, y = X[:-1], y[:-1]"]
    for line in lines:
        yield line, changed(function, body=[*ast.parse(line).body, *function.body])


def mutants(code, arguments):
    """The code of each mutant, under the line that differs. `arguments` are those of one call."""
    (function,) = ast.parse(code).body
    made = [
        *with_one_node_changed(function),
        *with_a_constraint_added(function),
        *with_an_argument_ignored(function, arguments),
    ]
    found = {}
    for line, mutant in made:
        source = ast.unparse(mutant)
        found[line if found.get(line, source) == source else f"{line}  # again"] = source
    return found
