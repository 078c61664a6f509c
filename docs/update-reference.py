#!/usr/bin/env python3
"""Writes commands.md, errors.md and troubleshooting.md in docs/reference/. With --check, fails if one is stale.

The commands come from the built program's help, the codes from the C++ source, and the causes from the catalog.
"""

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path

from cpp_messages import GAP, ROOT, Entry, entries_in_source, unique

CATALOG = ROOT / "resources/catalog"
MARK = "<!-- docs/update-reference.py writes this page. Change the source, and run it again. -->"


def as_text(sentence: str) -> str:
    """Markdown that shows the sentence as it is."""
    return re.sub(r"[\\<*|`\[]|(?<!\w)_", r"\\\g<0>", " ".join(sentence.split()))


def table(heads: list[str], rows: Iterable[list[str]]) -> str:
    return "\n".join(
        [f"| {' | '.join(heads)} |", "|---" * len(heads) + "|", *(f"| {' | '.join(row)} |" for row in rows)]
    )


def page(title: str, *blocks: str) -> str:
    return "\n\n".join([f"# {title}", MARK, *blocks]) + "\n"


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


# Errors and notes


def entries() -> Iterator[Entry]:
    yield from entries_in_source()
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
