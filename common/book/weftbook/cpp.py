"""Finds the named things in a C++ file: enough of a parser for formatted code, and no more."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

NOT_CODE = re.compile(
    r"""//[^\n]* | /\*.*?\*/ | R"(\w*)\(.*?\)\1" | "(?:\\.|[^"\\])*" | (?<!\w)'(?:\\.|[^'\\])+'
      | ^[ ]*\#(?:\\\n|[^\n])* | ^[ ]*(?:public|protected|private): | \[\[.*?\]\]
      | \brequires\s+requires\b[^{]*\{[^{}]*\}""",
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)
ANGLES = re.compile(r"<[^<>]*>")
NOT_A_NAME = re.compile(r"\b(?:alignas|decltype|requires)\s*\((?:[^()]|\([^()]*\))*\)")
SCOPE = re.compile(r"(?:^|\s)(namespace|class|struct|union)\b\s*([\w:]*)")


@dataclass(frozen=True)
class Entity:
    name: str  # with its namespaces and classes
    start: int
    end: int
    function: bool
    body: int | None  # where its last pair of braces opens


def blank_all_but_code(source: str) -> str:
    return NOT_CODE.sub(lambda found: re.sub(r"[^\n]", " ", found[0]), source)


def statements(code: str, begin: int, end: int) -> Iterator[tuple[int, int, list[int]]]:
    """The start and end of each statement in a scope, and where its outermost braces open."""
    start, depth = None, 0
    braces: list[int] = []
    for at in range(begin, end):
        char = code[at]
        if start is None and not char.isspace():
            start = at
        if char == "{" and depth == 0:
            braces.append(at)
        depth += (char in "({[") - (char in ")}]")
        if start is None or depth > 0 or char not in ";}":
            continue
        # After a brace may come more initialisers, more of an expression, or a class's semicolon.
        if char == ";" or code[at + 1 : end].lstrip()[:1] not in tuple(";,{(<>+-*/|&.?"):
            yield start, at + 1, braces
            start, braces = None, []


def name_and_kind(head: str) -> tuple[str, str]:
    """Reads a statement's text up to its first brace."""
    if operator := re.search(r"([\w:]*\boperator)\s*(\(\)|[^(]+)\(", head):
        symbol = operator[2].strip()
        return operator[1] + (" " if symbol[0].isalpha() else "") + symbol, "function"
    while ANGLES.search(head):
        head = ANGLES.sub("", head)
    head = NOT_A_NAME.sub("", head).partition("=")[0]
    if function := re.search(r"([\w:~]+)\s*\(", head):
        return function[1], "function"
    if enum := re.search(r"\benum\s+(?:class\s+)?(\w+)", head):
        return enum[1], "other"
    if scope := SCOPE.search(head):
        return scope[2].rstrip(":"), "scope"
    words = re.findall(r"\w+", head.partition("[")[0])
    return (words[-1] if words else ""), "other"


def entities(source: str) -> list[Entity]:
    code = blank_all_but_code(source)

    def within(begin: int, end: int, prefix: str) -> Iterator[Entity]:
        for start, stop, braces in statements(code, begin, end):
            name, kind = name_and_kind(code[start : braces[0] if braces else stop])
            if test := re.match(r'TEST_CASE\("(.*?)"', source[start:stop]):
                name = test[1]
            yield Entity(prefix + name, start, stop, kind == "function", max(braces, default=None))
            if kind == "scope" and braces:
                inner = f"{prefix}{name}::" if name else prefix
                yield from within(braces[0] + 1, code.rindex("}", start, stop), inner)

    return list(within(0, len(code), "::"))
