"""Compiles a file with a call before each changed statement. All other code runs at its usual speed."""

from __future__ import annotations

import ast
from collections.abc import Callable, Iterable
from types import CodeType

# The built-in name under which the probes find the function to call.
HIT = "__duel_hit__"

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)


def compile_with_probes(source: bytes, path: str, lines: list[int], register: Callable[[list[int]], int]) -> CodeType:
    """`register` is given the changed lines that each probe stands for, and returns the number that it reports."""
    tree = ast.parse(source, path)
    Probes(set(lines), register).visit(tree)
    return compile(ast.fix_missing_locations(tree), path, "exec", dont_inherit=True)


class Probes(ast.NodeVisitor):
    def __init__(self, lines: set[int], register: Callable[[list[int]], int]) -> None:
        self._lines, self._register = lines, register

    def generic_visit(self, node: ast.AST) -> None:
        super().generic_visit(node)
        if isinstance(node, ast.Lambda):
            if probe := self._probe(_span(node.body), node):
                node.body = ast.BoolOp(ast.Or(), [probe, node.body])
            return
        for name in ("body", "orelse", "finalbody"):
            block = getattr(node, name, None)
            if isinstance(block, list) and block:
                # A signature or a decorator acts on every call, and `except X:` or `case X:` leads into its block.
                leads_in = isinstance(node, FUNCTIONS) or not isinstance(node, (ast.stmt, ast.Module))
                setattr(node, name, self._probed(block, _own_lines(node) if leads_in else []))

    def _probed(self, block: list[ast.stmt], leading: list[int]) -> list[ast.stmt]:
        # A docstring and the imports from __future__ must stay first.
        start = next((index for index, it in enumerate(block) if not _must_lead(it)), len(block))
        probed = block[:start]
        if probe := self._probe(leading, block[0]):
            probed.append(ast.copy_location(ast.Expr(probe), block[0]))
        for statement in block[start:]:
            # The first line of a `def` is left to the probe inside it.
            if not isinstance(statement, FUNCTIONS) and (probe := self._probe(_own_lines(statement), statement)):
                probed.append(ast.copy_location(ast.Expr(probe), statement))
            probed.append(statement)
        return probed

    def _probe(self, lines: Iterable[int], place: ast.AST) -> ast.expr | None:
        changed = sorted(self._lines.intersection(lines))
        if not changed:
            return None
        call = ast.Call(ast.Name(HIT, ast.Load()), [ast.Constant(self._register(changed))], [])
        return ast.copy_location(call, place)


def _must_lead(statement: ast.stmt) -> bool:
    is_text = isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
    return is_text or (isinstance(statement, ast.ImportFrom) and statement.module == "__future__")


def _span(node: ast.AST) -> range:
    """A node's lines, from its first decorator on. A `case` has no place of its own, and nor does a probe."""
    placed = [it for it in ast.walk(node) if getattr(it, "end_lineno", None)]
    return range(min(it.lineno for it in placed), max(it.end_lineno for it in placed) + 1)  # type: ignore[attr-defined]


def _own_lines(node: ast.AST) -> list[int]:
    """The lines of a statement that come before the blocks inside it."""
    span = _span(node)
    inner = [*getattr(node, "body", []), *getattr(node, "cases", [])]
    return list(range(span.start, max(span.start + 1, _span(inner[0]).start))) if inner else list(span)
