"""Finds each error, note and problem in the C++ source, for update-reference.py.

It knows brackets, commas, `+` and `?:`, which is enough to follow a sentence to where it is written.
"""

import itertools
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
GAP = "…"
TOKEN = re.compile(
    r"""//[^\n]*|/\*.*?\*/|^\#[^\n]*"""
    r"""|(?P<token>R"(?P<end>\w*)\(.*?\)(?P=end)"|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])+'|\d[\w'.]*|(?:\w|::)+|->|[=!+]=|\S)""",
    re.DOTALL | re.MULTILINE,
)
LEVELS = {"Info", "Warning", "Blocker"}


def unique(texts: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(texts))


@dataclass(eq=False)
class Node:
    """A token, or a pair of brackets with what is between them."""

    text: str
    parent: "Node | None" = None
    index: int = 0
    children: list["Node"] = field(default_factory=list)

    def add(self, text: str) -> "Node":
        self.children.append(Node(text, self, len(self.children)))
        return self.children[-1]

    def beside(self, distance: int) -> "Node":
        siblings = self.parent.children if self.parent else []
        return siblings[self.index + distance] if 0 <= self.index + distance < len(siblings) else Node("")

    def walk(self) -> Iterator["Node"]:
        for child in self.children:
            yield child
            yield from child.walk()

    def enclosing(self) -> Iterator["Node"]:
        node = self.parent
        while node:
            yield node
            node = node.parent

    def arguments(self) -> list[list["Node"]]:
        return split(self.children, ",")

    def rest_of_statement(self) -> list["Node"]:
        return split(self.parent.children[self.index + 1 :], ";")[0] if self.parent else []


def split(nodes: list[Node], separator: str) -> list[list[Node]]:
    parts: list[list[Node]] = [[]]
    for node in nodes:
        if node.text == separator:
            parts.append([])
        else:
            parts[-1].append(node)
    return parts


def parse(path: Path) -> Node:
    current = file = Node("file")
    for token in filter(None, (match["token"] for match in TOKEN.finditer(path.read_text(encoding="utf-8")))):
        if token in (")", "}", "]"):
            current = current.parent or file
        elif token in ("(", "{", "["):
            current = current.add(token)
        else:
            current.add(token)
    return file


@dataclass
class Function:
    name: str
    returns: str
    parameters: list[str]
    body: Node
    is_member: bool


def function_of(body: Node) -> Function | None:
    """The function or the named lambda whose body this is."""
    before = body.beside(-1)
    for _ in range(6):  # past `const` and a trailing return type
        if before.text in ("(", "[", "{", ";", "return", ","):
            break
        before = before.beside(-1)
    if body.text != "{" or before.text not in ("(", "[") or body.beside(-1).text in ("=", "?", ":"):
        return None
    head = before.beside(-1) if before.text == "(" else before
    name = head.beside(-2) if head.text == "[" and head.beside(-1).text == "=" else head
    if not re.fullmatch(r"[\w:]+", name.text) or name.text in ("if", "for", "while", "switch", "catch", "constexpr"):
        return None
    parameters = [split(each, "=")[0][-1].text for each in before.arguments() if each and before.text == "("]
    return Function(name.text.split("::")[-1], name.beside(-1).text, parameters, body, "::" in name.text)


class Source:
    """The C++ of core, the command line and the wizard."""

    def __init__(self) -> None:
        paths = sorted(path for top in ("core", "app", "wizard") for path in (ROOT / top).rglob("*"))
        self.nodes = [node for path in paths if path.suffix in (".cpp", ".h") for node in parse(path).walk()]
        self.functions = {node: found for node in self.nodes if node.text == "{" and (found := function_of(node))}
        self.constants = {
            node.text: node.beside(2).text
            for node in self.nodes
            if node.beside(1).text == "=" and (node.beside(-2).text, node.beside(-1).text) == ("char", "*")
        }

    def code_in(self, argument: list[Node]) -> str | None:
        texts = [self.constants.get(node.text.removeprefix("codes::"), node.text) for node in argument]
        if len(texts) == 3 and texts[1] == "+" and re.fullmatch(r'"[a-z-]+-"', texts[0]):
            return texts[0].strip('"') + texts[2].upper()
        return texts[0].strip('"') if len(texts) == 1 and re.fullmatch(r'"[a-z][a-z0-9-]*"', texts[0]) else None

    def function_around(self, node: Node) -> Function | None:
        return next((self.functions[each] for each in node.enclosing() if each in self.functions), None)

    def function_called(self, name: Node) -> Function | None:
        """The one in the same file, or else the only one of that name that can be called in this way."""
        named = [each for each in self.functions.values() if each.name == name.text]
        near = [each for each in named if list(each.body.enclosing())[-1] in name.enclosing()]
        near = near or [each for each in named if each.is_member == (name.beside(-1).text in (".", "->"))]
        return near[0] if len(near) == 1 else None

    def values_of(self, name: Node) -> list[list[Node]]:
        """What a variable was first given, what a parameter is given by its callers, or what a function returns."""
        if name.beside(1).text == "(":
            called = self.function_called(name)
            returns = [node for node in called.body.walk() if node.text == "return"] if called else []
            return [node.rest_of_statement() for node in returns if self.function_around(node) is called]
        for inner, scope in itertools.pairwise([name, *name.enclosing()]):
            for node in reversed(scope.children[: inner.index]):
                is_declared = node.text == name.text and node.beside(-1).text in ("QString", "auto", "Suggestion", "&")
                if (
                    is_declared
                    and node.beside(1).text in ("=", "{")
                    and name not in (value := node.rest_of_statement())
                ):
                    return [value[1:] if value[0].text == "=" else value]
            function = self.functions.get(scope)
            if function and name.text in function.parameters:
                place = function.parameters.index(name.text)
                return [call[place] for call in self.calls_of(function) if place < len(call)]
        return []

    def calls_of(self, function: Function) -> list[list[list[Node]]]:
        names = [node for node in self.nodes if node.text == function.name and node.beside(1).text == "("]
        called = [node for node in names if node.beside(-1).text != function.returns]
        return [node.beside(1).arguments() for node in called if self.function_called(node) is function]

    def sentences(self, expression: list[Node], depth: int = 0) -> list[str]:
        """Each text that the expression can give. GAP stands for what is known only when the program runs."""
        texts = [node.text for node in expression]
        if not expression or texts == ["QString", "("]:
            return [""]
        if depth > 4:
            return [GAP]
        if "?" in texts:
            branches = expression[texts.index("?") + 1 :]
            first = split(branches, ":")[0]
            return unique(self.sentences(first, depth) + self.sentences(branches[len(first) + 1 :], depth))
        if "+" in texts:
            terms = [self.sentences(term, depth) for term in split(expression, "+")]
            # Too many combinations would bury the part that they share.
            terms = [each if len(each) <= 2 else [GAP] for each in terms]
            return unique("".join(parts) for parts in itertools.product(*terms))
        if texts[0] in ("Text::tr", "Suggestion", "withoutCredentials", "(", "{"):
            inner = expression[0 if texts[0] in "({" else 1]
            return self.sentences(inner.arguments()[0], depth)
        if texts[0][0] in "\"'":
            literal = "".join(text[1:-1] for text in itertools.takewhile(lambda text: text[0] in "\"'", texts))
            return [re.sub(r"%\d", GAP, re.sub(r"\\(.)", r"\1", literal.replace("\\n", " ")))]
        if texts[1:] in ([], ["("]) or texts[1:3] == [".", "arg"]:
            values = self.values_of(expression[0])
            return unique(text for value in values for text in self.sentences(value, depth + 1)) or [GAP]
        return [GAP]

    def readable(self, expressions: Iterable[list[Node]]) -> list[str]:
        found = (text for each in expressions for text in self.sentences(each))
        return unique(
            re.sub(f"{GAP}(\\s*{GAP})*(\\.$)?", GAP, text).strip() for text in found if re.search(r"\w{4}", text)
        )


# Recognising the places that make one


@dataclass(frozen=True)
class Entry:
    kind: str  # error, note or problem
    code: str
    messages: tuple[str, ...]
    steps: tuple[str, ...] = ()


def kind_of(source: Source, group: Node, rest: list[list[Node]]) -> str | None:
    """What is made by these brackets, in which `rest` follows a code."""
    name = group.beside(-1)
    if any(node.text.removeprefix("Note::Level::") in LEVELS for node in rest[0]):
        return "note"
    if name.text in ("Error", "Problem"):
        return name.text.lower()
    if group.text == "(":
        maker = source.function_called(name)
        if maker and maker.parameters[:2] == ["code", "message"]:
            return "note" if maker.returns == "Note" else "error"
    elif name.text == "return":
        function = source.function_around(group)
        return "error" if function and function.returns == "Error" else None
    elif group.parent and "problems" in (group.parent.beside(-3).text, group.parent.beside(-2).text):
        return "problem"
    return None


def suggestions_around(group: Node) -> Iterator[list[Node]]:
    """The ways out that `suggesting` adds to a failure."""
    for outer in group.enclosing():
        if outer.beside(-1).text == "suggesting":
            yield outer.arguments()[1]


def entry_at(source: Source, group: Node) -> Entry | None:
    arguments = group.arguments()
    for place, argument in enumerate(arguments[:-1][:2]):
        code, rest = source.code_in(argument), arguments[place + 1 :]
        kind = code and kind_of(source, group, rest)
        if not code or not kind:
            continue
        has_level = kind == "note" and len(rest) > 1
        message, *after = rest[1:] if has_level else rest
        steps = after[:1] if group.text == "{" or kind == "error" else []
        if has_level and steps and [node.text for node in steps[0]] == ["{"]:
            steps = steps[0][0].arguments()
        if (maker := source.function_called(group.beside(-1))) and maker.parameters[2:3] != ["hint"]:
            inner = [node.beside(1) for node in maker.body.walk() if node.text == "suggesting"]
            steps += [each.arguments()[1] for each in reversed(inner)]
        steps += suggestions_around(group)
        return Entry(kind, code, tuple(source.readable([message])), tuple(source.readable(steps)))
    return None


def driver_problems(source: Source) -> Iterator[Entry]:
    """`adviceFor` words these by their codes. What it says last is for driver-not-loaded."""
    advice = next(each for each in source.functions.values() if each.name == "adviceFor")
    for node in advice.body.walk():
        if node.text == "return" and node.parent:
            condition = node.parent.beside(-1).children[-1:] if node.parent is not advice.body else []
            messages = source.readable([node.rest_of_statement()])
            yield Entry("problem", source.code_in(condition) or "driver-not-loaded", tuple(messages))


def entries_in_source() -> Iterator[Entry]:
    source = Source()
    yield from filter(None, (entry_at(source, node) for node in source.nodes if node.text in ("(", "{")))
    yield from driver_problems(source)
