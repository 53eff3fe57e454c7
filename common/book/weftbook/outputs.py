"""Decides whether the output on a page is still what a command prints."""

import re

UNIT = r"[nuµμm]?s|seconds?|[KkMGT]i?B|B|bytes?|[kKMG]"
NUMBER = re.compile(rf"0x[0-9a-f]+|[-+]?\d(?:[\d,.]*\d)?(?:e[-+]?\d+)?(?: *(?:{UNIT})\b)?")
# Block and box characters, and what else bars are drawn with.
BAR = re.compile(r"[\u2500-\u25ff·#=*]+")


def shape(line: str) -> str:
    """What is left of a line without its measurements, or the padding that they move."""
    return "".join(NUMBER.sub("0", BAR.sub(" ", line)).split())


def agree(kind: str, shown: str, real: str) -> bool:
    if kind == "exact":
        return shown == real
    if kind == "racy":
        return bool(shown) == bool(real)
    shapes = [[shape(line) for line in text.split("\n")] for text in (shown, real)]
    if kind == "unordered":
        return sorted(shapes[0]) == sorted(shapes[1])
    return shapes[0] == shapes[1]
