"""What one source file binds, exports and evaluates on import. It looks at no other file."""

import ast
import re
import warnings
from collections.abc import Iterator
from dataclasses import dataclass, field

WRITES_OWN_NAMESPACE = re.compile(
    r"\(\)(?:(?<=globals\(\))|(?<=locals\(\))|(?<=vars\(\)))(?:\[.*\] *=[^=]|\.update|\.setdefault)"
    r"|modules(?:\[|\.get\()__name__|= globals\(\)\n|exec\(.*globals\(\)|\nexec\("
)
HARMLESS_TO_CLASS = re.compile(
    r"(?i)dataclass|doc|deprecat|total_ordering|final|compatib|export|set_module|register|runtime_check|unique|abc|enum"
)


@dataclass
class Class:
    bases: list[str] = field(default_factory=list)
    methods: set[str] = field(default_factory=set)
    attributes: set[str] = field(default_factory=set)
    # It may have any attribute at all.
    is_open: bool = False


@dataclass
class Summary:
    functions: set[str] = field(default_factory=set)
    classes: dict[str, list[Class]] = field(default_factory=dict)
    # Each assigned name with the dotted names that it is given, "" standing for any other value.
    assigned: dict[str, set[str]] = field(default_factory=dict)
    # Each imported name with its absolute origins.
    imported: dict[str, set[str]] = field(default_factory=dict)
    stars: list[str] = field(default_factory=list)
    # The strings that go into __all__, and whether they are all of it.
    listed: set[str] = field(default_factory=set)
    list_is_whole: bool = False
    # Names that it may have, though nothing shows them to be meant for use.
    possible: set[str] = field(default_factory=set)
    deleted: set[str] = field(default_factory=set)
    is_open: bool = False
    # Names that its __getattr__ reads, which may be tables in other modules.
    consulted: set[str] = field(default_factory=set)
    strings: set[str] = field(default_factory=set)
    # Attributes that it may set on other objects, by the last part of the object's name.
    patches: dict[str, set[str]] = field(default_factory=dict)
    # Dotted names that it may put into sys.modules.
    aliases: set[str] = field(default_factory=set)
    # Absolute dotted names that are imported, and those evaluated, whatever happens.
    always_imported: set[str] = field(default_factory=set)
    always_evaluated: set[str] = field(default_factory=set)


def dotted(node: ast.AST | None) -> str:
    if isinstance(node, ast.Attribute):
        owner = dotted(node.value)
        return owner and f"{owner}.{node.attr}"
    return node.id if isinstance(node, ast.Name) else ""


def stored_names(node: ast.AST) -> list[str]:
    return [part.id for part in ast.walk(node) if isinstance(part, ast.Name) and isinstance(part.ctx, ast.Store)]


def strings_in(node: ast.AST) -> set[str]:
    return {part.value for part in ast.walk(node) if isinstance(part, ast.Constant) and isinstance(part.value, str)}


def quoted_names(text: str) -> set[str]:
    return {part for name in re.findall(r"""["']([\w.]+)(?=["'])""", text) for part in name.split(".")}


def statements(body: list[ast.stmt], guarded: bool = False) -> Iterator[tuple[ast.stmt, bool]]:
    """Those of one namespace, through every branch, each with whether anything may keep it from running or failing."""
    for node in body:
        if isinstance(node, ast.If) and isinstance(node.test, ast.Compare) and "__main__" in strings_in(node.test):
            equal = isinstance(node.test.ops[0], ast.Eq)
            yield from statements(node.orelse if equal else node.body, True)
            continue
        yield node, guarded
        if isinstance(node, ast.If | ast.Try | ast.With | ast.For | ast.While | ast.Match):
            for holder in (node, *getattr(node, "handlers", ()), *getattr(node, "cases", ())):
                for part in ("body", "orelse", "finalbody"):
                    yield from statements(getattr(holder, part, []), True)


def answers_only_from_tables(body: list[ast.stmt]) -> bool:
    """Whether a __getattr__ returns only after it has found the name among literal names."""

    def is_lookup(test: ast.expr) -> bool:
        if isinstance(test, ast.BoolOp):
            return (any if isinstance(test.op, ast.And) else all)(map(is_lookup, test.values))
        if not isinstance(test, ast.Compare) or not isinstance(test.left, ast.Name):
            return False
        literal = isinstance(test.comparators[0], ast.Name | ast.Constant | ast.Tuple | ast.List | ast.Set)
        return literal and isinstance(test.ops[0], ast.In | ast.Eq)

    for node in body:
        if isinstance(node, ast.If) and is_lookup(node.test):
            if not answers_only_from_tables(node.orelse):
                return False
        elif any(isinstance(part, ast.Return) for part in ast.walk(node)):
            return False
    return True


def chains(node: ast.AST | None) -> Iterator[str]:
    """The dotted names that evaluating an expression is sure to read."""
    if node is None or isinstance(node, ast.Lambda | ast.Constant):
        return
    if name := dotted(node):
        if isinstance(getattr(node, "ctx", None), ast.Load):
            yield name
    elif isinstance(node, ast.IfExp):
        yield from chains(node.test)
    elif isinstance(node, ast.BoolOp):
        yield from chains(node.values[0])
    elif isinstance(node, ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp):
        yield from chains(node.generators[0].iter)
    else:
        for child in ast.iter_child_nodes(node):
            yield from chains(child)


class Reader:
    def __init__(self, text: str, package: str) -> None:
        self.text = text
        self.lines = text.split("\n")
        self.package = package
        self.summary = Summary()
        self.annotations_run = not re.search(r"from __future__ import .*annotations", text)
        # What the names in force stand for. A name that a branch or a definition binds is not in here.
        self.certain: dict[str, str] = {}
        self.list_parts: list[bool] = []

    def read(self, tree: ast.Module) -> Summary:
        for node, guarded in statements(tree.body):
            if not guarded:
                self.note_evaluated(node)
            self.bind(node, guarded)
        self.summary.list_is_whole = bool(self.list_parts) and all(self.list_parts)
        self.note_run_time_tricks()
        return self.summary

    def bind(self, node: ast.stmt, guarded: bool) -> None:
        summary = self.summary
        if isinstance(node, ast.Import | ast.ImportFrom):
            self.bind_import(node, guarded)
        elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            summary.functions.add(node.name)
            self.certain.pop(node.name, None)
            if node.name == "__getattr__":
                summary.strings = quoted_names(self.text)
                summary.possible |= summary.strings
                summary.is_open |= not answers_only_from_tables(node.body)
                tests = [part.comparators[0] for part in ast.walk(node) if isinstance(part, ast.Compare)]
                summary.consulted = {test.id for test in tests if isinstance(test, ast.Name)}
        elif isinstance(node, ast.ClassDef):
            summary.classes.setdefault(node.name, []).append(self.read_class(node))
            self.certain.pop(node.name, None)
        elif isinstance(node, ast.Assign | ast.AnnAssign | ast.AugAssign):
            self.bind_assignment(node)
        elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
            if dotted(node.value.func).startswith("__all__."):
                self.note_list(node.value, literal=False)
        elif isinstance(node, ast.Delete):
            summary.deleted.update(map(dotted, node.targets))
        elif isinstance(node, ast.For):
            summary.possible.update(stored_names(node.target))
        elif isinstance(node, ast.With):
            summary.possible.update(name for item in node.items for name in stored_names(item))

    def bind_import(self, node: ast.Import | ast.ImportFrom, guarded: bool) -> None:
        source = ""
        if isinstance(node, ast.ImportFrom):
            start = [self.package.rsplit(".", node.level - 1)[0]] if node.level else []
            source = ".".join(start + ([node.module] if node.module else []))
        for alias in node.names:
            whole = source if alias.name == "*" else f"{source}.{alias.name}".lstrip(".")
            if not guarded:
                self.summary.always_imported.add(whole)
            if alias.name == "*":
                self.summary.stars.append(source)
                continue
            name = alias.asname or alias.name.split(".")[0]
            origin = whole if source or alias.asname else name
            self.summary.imported.setdefault(name, set()).add(origin)
            if not guarded:
                self.certain[name] = origin
            elif self.certain.get(name) != origin:
                self.certain.pop(name, None)

    def bind_assignment(self, node: ast.Assign | ast.AnnAssign | ast.AugAssign) -> None:
        for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
            for name in stored_names(target):
                self.certain.pop(name, None)
                value = dotted(node.value) if isinstance(target, ast.Name) else ""
                self.summary.assigned.setdefault(name, set()).add(value)
                if name == "__all__" and node.value:
                    items = node.value.elts if isinstance(node.value, ast.List | ast.Tuple) else [node.value]
                    self.note_list(node.value, all(isinstance(item, ast.Constant) for item in items))
                elif name == "__getattr__":
                    # lazy_loader's attach and its copies take literal tables, or the stub beside the file.
                    maker = dotted(node.value.func) if isinstance(node.value, ast.Call) else ""
                    self.summary.is_open |= not maker.endswith(("attach", "attach_stub"))
                    self.summary.possible |= quoted_names(self.text)

    def note_list(self, value: ast.expr, literal: bool) -> None:
        self.list_parts.append(literal)
        (self.summary.listed if literal else self.summary.possible).update(filter(str.isidentifier, strings_in(value)))

    def read_class(self, node: ast.ClassDef) -> Class:
        result = Class([dotted(base.value if isinstance(base, ast.Subscript) else base) for base in node.bases])
        makers = [*node.decorator_list, *(keyword.value for keyword in node.keywords if keyword.arg == "metaclass")]
        names = [dotted(maker.func if isinstance(maker, ast.Call) else maker) for maker in makers]
        result.is_open = not all(HARMLESS_TO_CLASS.search(name) for name in names)
        for part, _ in statements(node.body):
            if isinstance(part, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
                result.methods.add(part.name)
            elif isinstance(part, ast.Assign | ast.AnnAssign):
                for target in part.targets if isinstance(part, ast.Assign) else [part.target]:
                    for name in stored_names(target):
                        (result.methods if name.isupper() else result.attributes).add(name)
            elif isinstance(part, ast.Import | ast.ImportFrom):
                result.attributes.update(alias.asname or alias.name for alias in part.names)
        text = "\n".join(self.lines[node.lineno - 1 : node.end_lineno])
        # A property can turn into an attribute of the instance, and callers see no difference.
        result.attributes.update(re.findall(r"self\.(\w+)(?=(?:, *self\.\w+)* *(?::[^=\n]+)?=[^=])", text))
        result.attributes.update(re.findall(r"cls\.(\w+) *=", text))
        if re.search(r"setattr(?:__)?\(|__dict__|__slots__|register_(?:buffer|parameter)|add_state", text):
            result.attributes |= quoted_names(text)
        result.is_open |= bool({"__getattr__", "__getattribute__"} & (result.methods | result.attributes))
        result.is_open |= "locals()" in text and re.search(r"locals\(\)(\[|\.update)", text) is not None
        return result

    def note_evaluated(self, node: ast.stmt) -> None:
        parts: list[ast.AST | None] = []
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            given = node.args
            parts = [*node.decorator_list, *given.defaults, *given.kw_defaults]
            if self.annotations_run:
                parts += [node.returns, *(one.annotation for one in given.posonlyargs + given.args + given.kwonlyargs)]
        elif isinstance(node, ast.ClassDef):
            parts = [*node.decorator_list, *node.bases, *node.keywords]
            for inner in node.body:
                self.note_evaluated(inner)
        elif isinstance(node, ast.AnnAssign):
            parts = [node.value, node.annotation if self.annotations_run else None]
        elif isinstance(node, ast.Assign | ast.AugAssign | ast.Expr):
            parts = [node.value]
        for part in parts:
            for chain in chains(part):
                first, dot, rest = chain.partition(".")
                if dot and first in self.certain:
                    self.summary.always_evaluated.add(f"{self.certain[first]}.{rest}")

    def note_run_time_tricks(self) -> None:
        summary, text = self.summary, self.text
        for names in re.findall(r"global ([\w, ]+)", text):
            summary.possible.update(names.replace(",", " ").split())
        # A decorator can add to the list.
        summary.list_is_whole &= not re.search(r"__all__\.(append|extend)", text)
        if "_import_structure" in text and "LazyModule" in text:
            summary.possible |= quoted_names(text)
        elif WRITES_OWN_NAMESPACE.search(text):
            summary.is_open = True
            summary.possible |= quoted_names(text)
        for owner, name in re.findall(r"\n *(?!self\.)(?:\w+\.)*?(\w+)\.(\w+) = ", text):
            summary.patches.setdefault(owner, set()).add(name)
        for owner in set(re.findall(r"setattr\(\s*(?:\w+\.)*(\w+),", text)) - {"self"}:
            summary.patches.setdefault(owner, set()).update(quoted_names(text))
        for owner in list(summary.patches):
            for origin in summary.imported.get(owner, ()):
                summary.patches.setdefault(origin.rpartition(".")[2], set()).update(summary.patches[owner])
        if re.search(r"sys\.modules(\[.*\] *=[^=]|\.setdefault|\.update)", text):
            whole = text.replace("{__name__}", self.package)
            summary.aliases = set(re.findall(r"""["'](\w+(?:\.\w+)+)["']""", whole))
        if not summary.strings and not summary.functions and not summary.classes:
            summary.strings = quoted_names(text)


def skim(text: str) -> Summary:
    """Enough to follow a star import, at a small part of the cost of parsing."""
    summary = Summary(functions=set(re.findall(r"\n(?:class|def) (\w+)", text)))
    summary.possible = set(re.findall(r"\n(\w+) *[:=]", text))
    for listed in re.findall(r"\n__all__ \+?= [\[(]([^\])]*)", text):
        summary.listed |= quoted_names(listed)
        summary.list_is_whole = True
    return summary


def summarise(content: bytes, path: str, skimmed: bool) -> Summary:
    text = content.decode("utf-8-sig", "replace").replace("\r\n", "\n").replace("\r", "\n")
    if skimmed:
        return skim("\n" + text)
    # Python 3.6 still took async as a name.
    for source in (text, None):
        try:
            with warnings.catch_warnings(action="ignore"):
                tree = ast.parse(source or re.sub(r"\basync\b(?! (def|for|with))", "async_", text))
            return Reader(text, path.rpartition("/")[0].replace("/", ".")).read(tree)
        except (SyntaxError, ValueError, RecursionError):
            continue
    summary = skim("\n" + text)
    summary.is_open = True
    return summary
