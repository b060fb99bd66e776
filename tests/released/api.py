"""Describe what the packages export, one line to a name.

At a release, in its checkout: python -m tests.released.api > tests/released/VERSION.txt
"""

import ast
import dataclasses
import inspect
import textwrap
from enum import Enum
from importlib import import_module
from inspect import Parameter, Signature
from pathlib import Path
from typing import get_origin

from pydantic import BaseModel

ROOTS = ("bot", "cogs", "engine")


def packages():
    paths = (path.parent for root in ROOTS for path in Path(root).rglob("__init__.py"))
    modules = (import_module(name) for name in sorted(".".join(path.parts) for path in paths))
    return [module for module in modules if hasattr(module, "__all__")]


def describe(name, thing):
    """Yield `name`, `name(arguments)` or `name = value`, then the same for each member."""
    yield name + detail(thing)
    for member in sorted(members(thing)):
        if member not in fields(thing):  # those are among the arguments
            yield from describe(f"{name}.{member}", getattr(thing, member, None))


def detail(thing):
    if isinstance(thing, Enum):
        return f" = {thing.value!r}"
    signature = arguments(thing)
    return "" if signature is None else str(signature).replace("=Ellipsis", "=...") + nature(thing)


def nature(thing):
    if inspect.isclass(thing) and issubclass(thing, tuple):
        return " tuple"
    return " async" if inspect.iscoroutinefunction(thing) else ""


def arguments(thing):
    """Return a signature with no types, and `...` for each default."""
    if inspect.isclass(thing):
        if issubclass(thing, Enum) or not _is_ours(thing):
            return None
        if issubclass(thing, BaseModel):
            defaults = {
                name: Parameter.empty if field.is_required() else ...
                for name, field in thing.model_fields.items()
            }
            return Signature(
                [Parameter(it, Parameter.KEYWORD_ONLY, default=defaults[it]) for it in defaults]
            )
    elif not callable(thing) or get_origin(thing):  # a type alias is callable
        return None
    try:
        parameters = inspect.signature(thing).parameters.values()
    except ValueError:  # an exception with no `__init__` of its own
        return Signature([Parameter("args", Parameter.VAR_POSITIONAL)])
    return Signature(
        [
            Parameter(it.name, it.kind, default=it.empty if it.default is it.empty else ...)
            for it in parameters
        ]
    )


def fields(thing):
    if not inspect.isclass(thing):
        return ()
    if dataclasses.is_dataclass(thing):
        return [field.name for field in dataclasses.fields(thing) if field.init]
    return getattr(thing, "_fields", None) or getattr(thing, "model_fields", ())


def members(thing):
    """Return the public names that a module or a class of ours defines, `self.name` included."""
    names = set()
    if inspect.ismodule(thing):
        for node in ast.parse(inspect.getsource(thing)).body:
            if isinstance(node, ast.Assign | ast.AnnAssign):
                names |= {it.id for it in _assigned(node) if isinstance(it, ast.Name)}
            elif hasattr(node, "name"):
                names.add(node.name)
    elif inspect.isclass(thing):
        for owner in filter(_is_ours, thing.__mro__):
            names |= {*vars(owner), *inspect.get_annotations(owner)}
            for it in _assigned(ast.parse(textwrap.dedent(inspect.getsource(owner)))):
                if isinstance(it, ast.Attribute) and ast.unparse(it.value) == "self":
                    names.add(it.attr)
        if issubclass(thing, BaseModel):
            names -= set(dir(BaseModel))
    return {name for name in names if not name.startswith("_")}


def _assigned(tree):
    return [node for node in ast.walk(tree) if isinstance(getattr(node, "ctx", None), ast.Store)]


def _is_ours(kind):
    return kind.__module__.partition(".")[0] in ROOTS


if __name__ == "__main__":
    for package in packages():
        print(f"[{package.__name__}]")
        for export in sorted(package.__all__):
            print(*describe(export, getattr(package, export)), sep="\n")
