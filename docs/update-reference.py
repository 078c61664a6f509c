#!/usr/bin/env python3
"""Writes commands.md, errors.md and troubleshooting.md in docs/reference/. With --check, fails if one is stale.

The commands come from the built program's help, the codes from the C++ source, and the causes from the catalog.
"""

import argparse
import itertools
import json
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
CATALOG = ROOT / "resources/catalog"
MARK = "<!-- docs/update-reference.py writes this page. Change the source, and run it again. -->"
GAP = "…"


def as_text(sentence: str) -> str:
    """Markdown that shows the sentence as it is."""
    return re.sub(r"[\\<*|`\[]|(?<!\w)_", r"\\\g<0>", " ".join(sentence.split()))


def table(heads: list[str], rows: Iterable[list[str]]) -> str:
    return "\n".join(
        [f"| {' | '.join(heads)} |", "|---" * len(heads) + "|", *(f"| {' | '.join(row)} |" for row in rows)]
    )


def page(title: str, *blocks: str) -> str:
    return "\n\n".join([f"# {title}", MARK, *blocks]) + "\n"


def unique(texts: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(texts))


# Commands


def help_of(program: Path, *command: str) -> str:
    with tempfile.TemporaryDirectory() as home:
        words = [str(program), *command, "--help", "--language", "en"]
        return subprocess.check_output(words, env=os.environ | {"TORCH_SETUP_HOME": home}, encoding="utf-8")


def options_in(help_text: str) -> dict[str, str]:
    """Each option, as `--torch VERSION`, with its sentence."""
    found = re.findall(r"^  (?:-\w, )?(--[\w-]+)(?: <(.+?)>)? +(.+(?:\n {4,}.+)*)", help_text, re.MULTILINE)
    # Qt also breaks a line after a hyphen or a slash, with no space.
    return {f"{flag} {value}".strip(): re.sub(r"(?<=\w[-/])\n +", "", text) for flag, value, text in found}


def commands_page(program: Path) -> str:
    summaries = dict(re.findall(r"^  ([a-z][a-z-]*) +(.+)", help_of(program), re.MULTILINE))
    helps = {name: help_of(program, name) for name in summaries}
    options = {name: options_in(text) for name, text in helps.items()}
    # The order of the help matters, since one sentence may lean on the one before.
    fullest_first = sorted(options.values(), key=len, reverse=True)
    meanings = {option: text for each in fullest_first for option, text in each.items()}
    common = [option for option in meanings if all(option in each for each in options.values())]

    def option_table(names: Iterable[str]) -> str:
        return table(
            ["Option", "Meaning"], ([f"`{name}`".replace("|", r"\|"), as_text(meanings[name])] for name in names)
        )

    sections = []
    for name, summary in summaries.items():
        own = [f"`{option.split()[0]}`" for option in options[name] if option not in common]
        sections += [f"### {name}", f"`{helps[name].splitlines()[0].strip()}`", as_text(summary)]
        sections += [f"It takes {', '.join(own)}."] if own else []
    return page(
        "Commands and options",
        "`torch-setup` does in a terminal what the wizard does in a window. On Windows it is not on PATH, so open a\n"
        "Command Prompt and first go to its folder with\n"
        "`cd /d %LOCALAPPDATA%\\Programs\\TorchSetup`. `torch-setup COMMAND --help` shows the options of one command.\n"
        "[Scripts](scripts.md) describes the exit statuses and the JSON documents.",
        table(
            ["Command", "What it does"], ([f"[`{name}`](#{name})", as_text(text)] for name, text in summaries.items())
        ),
        "## Options",
        "Every command takes these.",
        option_table(common),
        "The others belong to the commands that list them below.",
        option_table(option for option in meanings if option not in common),
        "## Commands",
        *sections,
    )


# Reading C++. This knows brackets, commas, `+` and `?:`, which is enough to follow a sentence to where it is written.

TOKEN = re.compile(
    r"""//[^\n]*|/\*.*?\*/|^\#[^\n]*"""
    r"""|(?P<token>R"(?P<end>\w*)\(.*?\)(?P=end)"|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])+'|\d[\w'.]*|(?:\w|::)+|->|[=!+]=|\S)""",
    re.DOTALL | re.MULTILINE,
)
LEVELS = {"Info", "Warning", "Blocker"}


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


# Codes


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


def entries() -> Iterator[Entry]:
    source = Source()
    yield from filter(None, (entry_at(source, node) for node in source.nodes if node.text in ("(", "{")))
    yield from driver_problems(source)
    for issue in json.loads((CATALOG / "releases.json").read_text(encoding="utf-8"))["known_issues"]:
        yield Entry("note", issue["code"], (issue["text"]["en"],))


def code_table(found: list[Entry], kind: str) -> str:
    rows = []
    for code in sorted({entry.code for entry in found if entry.kind == kind}):
        same = [entry for entry in found if (entry.kind, entry.code) == (kind, code)]
        worded = [entry for entry in same if entry.messages] or same
        by_steps: dict[tuple[str, ...], list[str]] = {}
        for entry in worded:
            steps = unique(step for other in worded if other.messages == entry.messages for step in other.steps)
            by_steps.setdefault(tuple(steps), []).extend(entry.messages or ["The message depends on the case."])
        for shared, messages in by_steps.items():
            cells = ["<br>".join(map(as_text, unique(messages))), "<br>".join(map(as_text, shared))]
            rows.append([f"`{code}`", *cells] if kind == "error" else [f"`{code}`", "<br>".join(filter(None, cells))])
    return table(["Code", "Message", "What to do"] if kind == "error" else ["Code", "Message"], rows)


def errors_page() -> str:
    found = list(entries())
    return page(
        "Errors and notes",
        "These are Torch Setup's own messages. Search this page for a few words of yours, or for its code, which\n"
        f"`--json` prints. The sign {GAP} stands for a name, a number or a detail that depends on your case.",
        "For an error from Python, pip or conda, see [Troubleshooting](troubleshooting.md). When Torch Setup\n"
        "recognises why one of its tools has failed, it reports the code from that page in place of `step-failed`.",
        "## Errors",
        "An error stops the work. Where the last column is empty, the program works out the next step from your\n"
        "case, or the message itself says what to correct. If you need help, send the log from\n"
        "[the state folder](../files.md) and [the self-test's report](../guides/your-pc.md#the-self-test).",
        code_table(found, "error"),
        "## Notes and warnings",
        "A note tells you something about the plan or its result. Some say why a build cannot be used, and become the\n"
        "error when no other build is left.",
        code_table(found, "note"),
        "## Problems with the card or its driver",
        "`torch-setup detect` lists these, and the wizard shows them beside your GPU.",
        code_table(found, "problem"),
    )


# Causes

# The examples have Windows' own sentences in several languages, and the page shows them in English.
WINDOWS_ERRORS = {
    2: "The system cannot find the file specified",
    5: "Access is denied",
    112: "There is not enough space on the disk",
    126: "The specified module could not be found",
    127: "The specified procedure could not be found",
    182: "The operating system cannot run %1",
    193: "%1 is not a valid Win32 application",
    1114: "A dynamic link library (DLL) initialization routine failed",
    1455: "The paging file is too small for this operation to complete",
    4551: "An Application Control policy has blocked this file",
}


def in_english(line: str) -> str:
    def windows_error(match: re.Match[str]) -> str:
        sentence = WINDOWS_ERRORS.get(int(match[1]))
        return f"[WinError {match[1]}] {sentence}{'.' if match[2] else ''}" if sentence else match[0]

    line = re.sub(r"\[WinError (\d+)\].*?(?=( Error loading)|: '|$)", windows_error, line)
    line = re.sub(r"^('\w+') [^\x00-\x7f]+$", r"\1 is not recognized as an internal or external command", line)
    return re.sub(r"[^\x00-\x7f]+", GAP, re.sub("[‘’“”]", "'", line)).strip()


def examples() -> dict[str, list[str]]:
    """The texts of each cause, which a test proves to be recognised as that cause."""
    found: dict[str, list[str]] = {}
    for row in (ROOT / "tests/core/error_texts.tsv").read_text(encoding="utf-8", errors="replace").splitlines():
        code, _, text = row.partition("\t")
        found.setdefault(code, []).append("\n".join(map(in_english, text.split("<br>"))))
    return found


def plain_phrases(pattern: str) -> list[str]:
    """The alternatives of a regular expression that are just words."""
    while (outer := re.sub(r"(?<!\\)\([^()]*(?<!\\)\)", "*", pattern)) != pattern:
        pattern = outer
    plain = [each for each in pattern.split("|") if re.fullmatch(r"(?:[\w ,:;'=#/<>-]|\\\W)+", each, re.ASCII)]
    return [re.sub(r"\\(.)", r"\1", each) for each in plain if len(each) >= 16]


def troubleshooting_page() -> str:
    texts = examples()
    sections = []
    for cause in sorted(
        json.loads((CATALOG / "causes.json").read_text(encoding="utf-8"))["causes"], key=lambda each: each["code"]
    ):
        shown = "\n\n".join(unique(texts.get(cause["code"], [])))
        sections += [f"## {cause['code']}", *([f"```text\n{shown}\n```"] if shown else [])]
        sections.append(" ".join(as_text(cause[part]["en"]) for part in ("message", "fix", "avoid")))
        patterns = [rule["all"][0] for rule in cause["rules"] if len(rule["all"]) == 1]
        phrases = [each for pattern in patterns for each in plain_phrases(pattern) if each not in shown.lower()]
        if phrases:
            sections.append(f"The error may also say {', '.join(f'`{each}`' for each in unique(phrases))}.")
    return page(
        "Troubleshooting",
        'The quickest way is to paste the whole error under "Explain an error message" in the wizard, or to choose\n'
        '"Repair PyTorch". [The guide to repair](../guides/repair.md) describes both.',
        "You can also search this page (Ctrl+F) for a few words of the error, such as `WinError 126` or\n"
        "`no kernel image`. Your folders and version numbers will differ from those in the examples, and one text\n"
        "can have several causes. Each heading is the code that `verify`, `repair` and `explain` print. A cause with\n"
        "no example is found by checking the environment.\n"
        "Torch Setup's own messages are in [Errors and notes](errors.md).",
        *sections,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="change nothing, and fail if a page is out of date")
    parser.add_argument("--program", type=Path, default=ROOT / "build/native/bin/torch-setup")
    arguments = parser.parse_args()
    if not arguments.program.is_file():
        sys.exit(f"{arguments.program} is missing. Build it with app/run --version.")
    pages = {
        "commands.md": commands_page(arguments.program),
        "errors.md": errors_page(),
        "troubleshooting.md": troubleshooting_page(),
    }
    for name, text in pages.items():
        path = ROOT / "docs/reference" / name
        if not arguments.check:
            path.write_text(text, encoding="utf-8")
        elif not path.exists() or path.read_text(encoding="utf-8") != text:
            sys.exit(f"docs/reference/{name} is out of date. Run docs/update-reference.py.")


if __name__ == "__main__":
    main()
