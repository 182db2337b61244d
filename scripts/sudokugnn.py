"""Solve, generate and evaluate from Python, through the sudokugnn program.

    import sudokugnn
    puzzles = sudokugnn.generate(100, difficulty="hard", seed=1)
    answers = sudokugnn.solve(puzzles, engine="branch")
    report = sudokugnn.evaluate(puzzles, engine="rollout", rounds=1024)

A puzzle is a line of text or a link; a grid or a flat board of numbers, with 0 for a blank,
as lists or as a NumPy array; or a dict in the JSON form of a record or a problem. Each function
also takes a list or an array of puzzles, or the pathlib.Path of a file. Keyword arguments are the
command's flags: skip_invalid=True is --skip-invalid, and set={"noise": 1} is --set noise=1.

The program is the one that $SUDOKUGNN names, or else sudokugnn on the PATH.
"""

from __future__ import annotations

import json
import math
import os
import pathlib
import subprocess
import tempfile
from typing import Any

__all__ = ["Error", "evaluate", "generate", "solve"]

Record = dict[str, Any]

_SYMBOLS = ".123456789ABCDEFGHIJKLMNOP"
_UNANSWERED = 3  # the exit status where the output itself says what went wrong


class Error(Exception):
    """What the program refused or could not do, in its own words."""


def solve(puzzles: Any, **flags: Any) -> Any:
    """Returns the answer to one puzzle, or a list of answers.

    An answer is the object of `solve --format json`. That of a solved board also has "grid", its
    solution as rows of numbers. An invalid puzzle raises Error; one without a solution has a status.
    """
    source, text, single = _input(puzzles)
    answers = _lines(_run(["solve", "--format", "json", *source], flags, text)) if source[0] != "-" or text else []
    for answer in answers:
        if answer["status"] == "invalid":
            raise Error(answer["error"])
        if answer.get("solution"):
            digits = [_SYMBOLS.index(symbol) for symbol in answer["solution"]]
            size = math.isqrt(len(digits))
            answer["grid"] = [digits[row * size:(row + 1) * size] for row in range(size)]
    return answers[0] if single else answers


def generate(count: int, **flags: Any) -> list[Record]:
    """Returns new puzzles with their solutions, as the records of `generate --out FILE.jsonl`."""
    with tempfile.TemporaryDirectory() as folder:
        path = pathlib.Path(folder, "generated.jsonl")
        _run(["generate", "--count", str(count), "--out", str(path)], flags)
        return _lines(path.read_text(encoding="utf-8"))


def evaluate(puzzles: Any, **flags: Any) -> Record:
    """Returns the report of `eval --json`."""
    source, text, _ = _input(puzzles)
    return _lines(_run(["eval", "--json", *source], flags, text))[0]


def _lines(text: str) -> list[Record]:
    return [json.loads(line) for line in text.split("\n") if line]


def _plain(value: Any) -> Any:
    """Turns NumPy's and PyTorch's arrays and numbers, at any depth, into Python's."""
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, (list, tuple, range)):
        return [_plain(item) for item in value]
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    return value


def _is_board(value: list[Any]) -> bool:
    """Tells one board, flat or in rows, from a list of puzzles. A square of numbers up to 25 wide is a board."""
    def is_flat(row: Any) -> bool:
        return isinstance(row, list) and all(cell is None or isinstance(cell, (int, float)) for cell in row)

    if not value or is_flat(value):
        return bool(value)
    if len(value) > 25 or not all(is_flat(row) and len(row) == len(value) for row in value):
        return False
    if len(value) == 16 and 0 < max(cell or 0 for row in value for cell in row) <= 4:
        raise Error("these are either one 16x16 board or sixteen 4x4 ones: give them the shape (1, 16, 16) or (16, 4, 4)")
    return True


def _input(puzzles: Any) -> tuple[list[str], str, bool]:
    """Returns the arguments that name the input, the text to pipe in, and whether it is a single puzzle."""
    if isinstance(puzzles, os.PathLike):
        return [os.path.abspath(puzzles)], "", False
    puzzles = _plain(puzzles)
    single = not isinstance(puzzles, list) or _is_board(puzzles)
    records = [p if isinstance(p, dict) else {"puzzle": p} for p in ([puzzles] if single else puzzles)]
    return ["-"], "".join(json.dumps(record) + "\n" for record in records), single


def _run(arguments: list[str], flags: dict[str, Any], text: str = "") -> str:
    program = os.environ.get("SUDOKUGNN", "sudokugnn")
    for name, value in flags.items():
        if isinstance(value, dict):
            value = [f"{key}={setting}" for key, setting in value.items()]
        for one in value if isinstance(value, list) else [value]:
            if one is not None:
                arguments.append(f"--{name.replace('_', '-')}={one}")
    try:
        result = subprocess.run([program, *arguments], input=text, capture_output=True, encoding="utf-8", check=False)
    except OSError as error:
        raise Error(f"cannot run {program}: install it, or name it in $SUDOKUGNN") from error
    if result.returncode not in (0, _UNANSWERED):
        raise Error(result.stderr.strip())
    return result.stdout
