"""Telling a program that speaks `lines` from a Python bot, without running either."""

import ast
import os
import symtable
import sys
import warnings
from pathlib import Path

from arena.errors import InputError
from arena.folders.manifest import FILE_NAME

_FUNCTIONS = {"decide", "decide_batch"}
_MAY_DEFINE_ANYTHING = {"__getattr__", "exec", "globals", "locals", "setattr", "vars"}
_HEAD = 4096


def is_program(file: Path) -> bool:
    """Raises `InputError` for a file that was meant as one, but cannot be run."""
    if file.suffix.lower() == ".py" or not file.is_file() or not os.access(file, os.R_OK):
        return False
    with file.open("rb") as opened:
        head = opened.read(_HEAD)
        if b"\0" not in head and _may_define_a_bot(head + opened.read()):
            return False
    if _is_executable(file):
        return True
    if head.startswith((b"#!", b"\x7fELF")) and sys.platform != "win32":
        raise InputError(f"{file} is not executable: run chmod +x on it")
    if (file.parent / FILE_NAME).exists():
        raise InputError(f"{file} is only a part of a bot: give its folder, {file.parent}")
    if file.suffix.lower() == ".zip":
        raise InputError(f"{file} is a ZIP: unpack it, and give the bot's folder")
    if file.suffix:
        raise InputError(
            f"{file} is neither a Python bot nor an executable: put it in a folder with a "
            f"{FILE_NAME}, and give that folder"
        )
    return False


def _is_executable(file: Path) -> bool:
    if sys.platform == "win32":
        return file.suffix.lower() in (".exe", ".bat", ".cmd")
    return os.access(file, os.X_OK)


def _may_define_a_bot(source: bytes) -> bool:
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(source)
            names = symtable.symtable(ast.unparse(tree), "bot", "exec").get_identifiers()
    except (SyntaxError, ValueError, RecursionError):
        return False
    imports_all = any(isinstance(node, ast.alias) and node.name == "*" for node in ast.walk(tree))
    return imports_all or not (_FUNCTIONS | _MAY_DEFINE_ANYTHING).isdisjoint(names)
