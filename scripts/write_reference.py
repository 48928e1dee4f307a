"""Writes docs/reference.md from the docstrings of `jidhr.__all__` and the names in the manual.

Signatures are read from the source, so the page is the same under every version of Python.
"""

import ast
import inspect
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import is_dataclass
from pathlib import Path
from pkgutil import resolve_name
from textwrap import dedent, fill
from typing import Any

import jidhr

ROOT = Path(__file__).parents[1]
REFERENCE = ROOT / "docs/reference.md"
INTRODUCTION = """# Reference

The names that `import jidhr` gives, and the others that the manual shows. Any name that is not here
may change between releases. `python scripts/write_reference.py` writes this page from the
docstrings."""
WIDTH = 100

_NOT_THE_MANUAL = {"reference.md", "architecture.md", "benchmarks.md"}
_DOTTED = re.compile(r"(?<![\w./-])jidhr(?:\.[A-Za-z]\w*)+")
_IMPORT = re.compile(r"^from (jidhr[\w.]*) import (\([^)]*\)|.*)", re.MULTILINE)


def public_names() -> dict[str, dict[str, Any]]:
    """Return the functions and classes to describe, by module and then by name."""
    paths = {f"jidhr.{name}" for name in jidhr.__all__}
    for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]:
        if page.name not in _NOT_THE_MANUAL:
            text = page.read_text("utf-8")
            paths.update(_DOTTED.findall(text))
            for module, names in _IMPORT.findall(text):
                paths.update(f"{module}.{name}" for name in re.findall(r"\w+", names.split("#")[0]))
    # jidhr.classification.Model.load shows the class too.
    paths |= {path.rpartition(".")[0] for path in paths if path.count(".") > 1}
    modules: dict[str, dict[str, Any]] = defaultdict(dict)
    seen = set()
    for path in sorted(paths, key=lambda path: (path.count("."), path)):
        module, _, name = path.rpartition(".")
        value = inspect.unwrap(resolve_name(path))
        is_code = inspect.isfunction(value) or inspect.isclass(value)
        if is_code and inspect.ismodule(resolve_name(module)) and value not in seen:
            seen.add(value)
            modules[module][name] = value
    return {module: modules[module] for module in sorted(modules)}


def returned_records(values: list[Any]) -> dict[str, type]:
    """Return the records that these functions and classes give, and that are not among them."""
    functions = [value for value in values if inspect.isfunction(value)]
    for cls in filter(inspect.isclass, values):
        functions += [method for _, method in inspect.getmembers(cls, inspect.isfunction)]
    records = {}
    for function in map(inspect.unwrap, functions):
        if function.__module__.startswith("jidhr.") and function.__code__.co_filename[0] != "<":
            node = _definition(function)
            for name in re.findall(r"\w+", ast.unparse(node.returns)) * _is_public(node):
                value = function.__globals__.get(name)
                if (is_dataclass(value) or hasattr(value, "_fields")) and value not in values:
                    records[name] = value
    return records


def reference() -> str:
    """Return the page."""
    modules = public_names()
    groups = [(f"`{module}`", f"{module}.", values) for module, values in modules.items()]
    described = [value for values in modules.values() for value in values.values()]
    groups.append(("what they return", "", returned_records(described)))
    contents, sections = ["| module | names |", "|---|---|"], []
    for group, prefix, values in groups:
        links = []
        for name in sorted(values, key=lambda name: (name.lower(), name)):
            is_class = inspect.isclass(values[name])
            heading = f"{'class ' * is_class}{prefix}{name}"
            links.append(f"[{name}](#{heading.lower().replace('.', '').replace(' ', '-')})")
            sections += [f"## {heading}", *(_class if is_class else _function)(name, values[name])]
        contents.append(f"| {group} | {', '.join(links)} |")
    return "\n\n".join([INTRODUCTION, "\n".join(contents), *sections]) + "\n"


def _function(name: str, function: Any) -> Iterator[str]:
    node = _definition(function)
    yield _block(_signature(name, node))
    yield _docstring(name, node)


def _class(name: str, cls: type) -> Iterator[str]:
    lineage = [_definition(base) for base in cls.__mro__ if base.__module__.startswith("jidhr.")]
    methods = {
        node.name: node
        for definition in reversed(lineage)
        for node in definition.body
        if isinstance(node, ast.FunctionDef)
    }
    fields = [
        f"    {ast.unparse(node)}"
        for node in lineage[0].body
        if isinstance(node, ast.AnnAssign) and not ast.unparse(node).startswith("_")
    ]
    constructor = methods.get("__init__")
    opening = _signature(name, constructor).removesuffix(" -> None") if constructor else name
    yield _block("\n".join([opening, *fields]))
    yield _docstring(name, lineage[0])
    for method, node in methods.items():
        if _is_public(node):
            is_property = any("property" in ast.unparse(each) for each in node.decorator_list)
            path = f"{name}.{method}"
            shown = (
                f"{path}: {ast.unparse(node.returns)}" if is_property else _signature(path, node)
            )
            yield _block(shown)
            yield _docstring(path, node)


def _is_public(node: ast.FunctionDef) -> bool:
    """A method that takes `Words`, the kernels' arrays, serves jidhr's other packages."""
    is_named_so = node.name == "__call__" or not node.name.startswith("_")
    return is_named_so and not re.search(r"\bWords\b", ast.unparse(node.args))


def _definition(value: Any) -> Any:
    return ast.parse(dedent(inspect.getsource(value))).body[0]


def _signature(name: str, node: ast.FunctionDef) -> str:
    arguments = re.sub(r"^(self|cls)\b(, )?", "", ast.unparse(node.args))
    # A line may break only before a parameter, so every other space is hidden from `fill`.
    pieces = re.split(r"(?<=,) (?=\*|\w+:)", f"{name}({arguments}) -> {ast.unparse(node.returns)}")
    joined = " ".join(piece.replace("=", " = ", 1).replace(" ", "\0") for piece in pieces)
    options = {"subsequent_indent": "    ", "break_long_words": False, "break_on_hyphens": False}
    return fill(joined, WIDTH, **options).replace("\0", " ")


def _docstring(name: str, node: ast.FunctionDef | ast.ClassDef) -> str:
    docstring = ast.get_docstring(node)
    if not docstring:
        raise SystemExit(f"{name} is public, so it needs a docstring.")
    return docstring


def _block(code: str) -> str:
    return f"```text\n{code}\n```"


if __name__ == "__main__":
    REFERENCE.write_text(reference(), "utf-8")
