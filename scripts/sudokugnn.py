"""Solve, generate, train and evaluate from Python, through the sudokugnn program.

    import sudokugnn
    puzzles = sudokugnn.generate(100, difficulty="hard", seed=1)
    answers = sudokugnn.solve(puzzles, engine="branch")
    report = sudokugnn.evaluate(puzzles, engine="rollout", rounds=1024)

A puzzle is a line of text or a link; a grid or a flat board of numbers, with 0 for a blank,
as lists or as a NumPy array; or a dict in the JSON form of a record or a problem. Each function
also takes many, in any collection or a data frame, or the pathlib.Path of a file. Keyword arguments
are the command's flags: skip_invalid=True is --skip-invalid, set={"noise": 1} is --set noise=1, and
clues=[24, 30] is --clues 24-30. The program's warnings become Python's.

The program is the one that $SUDOKUGNN names, or else sudokugnn on the PATH.
"""

from __future__ import annotations

import json
import math
import os
import pathlib
import re
import subprocess
import sys
import tempfile
import warnings
from collections.abc import Iterable, Mapping
from typing import Any

__all__ = ["Error", "compare", "evaluate", "generate", "graphs", "solve", "train"]

Record = dict[str, Any]

_DIGITS = bytes.maketrans(b"123456789ABCDEFGHIJKLMNOP", bytes(range(1, 26)))
_NUMERALS = bytes.maketrans(bytes(range(10)), b"0123456789")
# How a flag takes several values: repeated, joined by something, or as the two ends of a range.
_REPEATED = {"set", "exclude", "data"}
_JOINED = {"variant": " ", "mix": ","}
_RANGES = {"clues", "size", "density"}
# Standard error also has progress and summaries. An error starts with the program's name.
_WARNING = re.compile(r"^(?:warning: |(?=skipped ))(.*)", re.MULTILINE)
_ERROR = re.compile(r"^(?!warning)\S+: .*", re.MULTILINE)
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
        if line := answer.get("solution"):
            digits = list(map(int, line.split()) if " " in line else line.encode().translate(_DIGITS))
            size = math.isqrt(len(digits))
            answer["grid"] = [digits[row * size:(row + 1) * size] for row in range(size)]
    return answers[0] if single else answers


def generate(count: int, **flags: Any) -> list[Record]:
    """Returns new puzzles with their solutions, as the records of `generate --out FILE.jsonl`."""
    with tempfile.TemporaryDirectory() as folder:
        path = pathlib.Path(folder, "generated.jsonl")
        _run(["generate", "--count", str(count), "--out", str(path)], flags)
        return _lines(path.read_text(encoding="utf-8"))


def evaluate(puzzles: Any, predictions: Any = None, **flags: Any) -> Record:
    """Returns the report of `eval --json`.

    With predictions, it scores those and runs no engine. They are dicts with "puzzle" and "prediction", or a file of such.
    """
    source, text, _ = _input(puzzles)
    with tempfile.TemporaryDirectory() as folder:
        if predictions is not None and not isinstance(predictions, (str, os.PathLike)):
            rows, predictions = _input(predictions)[1], pathlib.Path(folder, "predictions.jsonl")
            predictions.write_text(rows, encoding="utf-8")
        return _lines(_run(["eval", "--json", *source], {"predictions": predictions, **flags}, text))[0]


def compare(*sides: Any, **flags: Any) -> Record:
    """Returns the object of `compare --json`. A side is a file that evaluate(details=...) wrote, or a list with one for each seed."""
    arguments: list[str] = []
    for side in sides:
        files: Iterable[Any] = [side] if isinstance(side, (str, os.PathLike)) else side
        arguments += ["vs", *(os.path.abspath(file) for file in files)]
    return _lines(_run(["compare", "--json", *arguments[1:]], flags))[0]


def graphs(puzzles: Any, **flags: Any) -> list[Record]:
    """Returns the lines of `graphs`, each with its "graph". Puzzles with the same rules share that object."""
    source, text, _ = _input(puzzles)
    lines = _lines(_run(["graphs", *source], flags, text))
    for previous, line in zip(lines, lines[1:]):
        line.setdefault("graph", previous["graph"])
    return lines


def train(data: Any = None, *, out: str | os.PathLike[str] = "runs/default", **flags: Any) -> pathlib.Path:
    """Trains in the folder out, shows the progress on standard error, and returns the path of the best checkpoint.

    The data is a file, a list of files, or puzzles. Without any, the program generates its own.
    """
    data = _plain(data)
    with tempfile.TemporaryDirectory() as folder:
        if isinstance(data, (list, dict)) and not (data and all(map(_is_file, data))):
            text, data = _input(data)[1], pathlib.Path(folder, "data.jsonl")
            data.write_text(text, encoding="utf-8")
        with _start(["train"], {"data": data, "out": out, **flags}, stdin=subprocess.DEVNULL, stderr=subprocess.STDOUT) as process:
            said = []
            try:
                for line in process.stdout or ():
                    said.append(line)
                    sys.stderr.write(line)
            except KeyboardInterrupt:
                process.communicate()  # the program has had the Ctrl-C too, and saves the run
                raise
    if process.returncode != 0:
        raise _failure("".join(said))
    return pathlib.Path(out, "best.safetensors")


def _is_file(value: Any) -> bool:
    return isinstance(value, os.PathLike) or isinstance(value, str) and os.path.isfile(value)


def _lines(text: str) -> list[Record]:
    return [json.loads(line) for line in text.split("\n") if line]


def _plain(value: Any) -> Any:
    """Turns an array, a number of NumPy or PyTorch, a data frame or any other collection into a list, a dict or a number."""
    if isinstance(value, (str, bytes)):
        return value
    if hasattr(value, "columns") and hasattr(value, "to_numpy"):
        if not all(isinstance(name, str) for name in value.columns):
            return [row[0] if len(row) == 1 else row for row in value.to_numpy().tolist()]
        return [_named(value.columns, row) for row in value.itertuples(index=False, name=None)]
    if hasattr(value, "index") and hasattr(value, "to_dict") and "puzzle" in value.index:
        return _named(value.index, value)  # one row of a data frame
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, (set, frozenset)):
        return sorted(value, key=lambda item: (repr(type(item)), item))  # the order of strings would change from run to run
    return list(value) if isinstance(value, Iterable) else value


def _named(names: Iterable[str], row: Iterable[Any]) -> Record:
    """Leaves out the fields that pandas marks as empty."""
    return {name: field for name, field in zip(names, row) if type(field).__name__ != "NAType" and not _is_nan(field)}


def _is_nan(value: Any) -> bool:
    return isinstance(value, float) and math.isnan(value)


def _for_json(value: Any) -> Any:
    plain = _plain(value)
    if plain is value:
        raise Error(f"a puzzle cannot hold a {type(value).__name__}: give text, numbers, lists or dicts")
    return plain


def _is_board(rows: list[Any]) -> bool:
    """Tells one board, flat or in rows, from a list of puzzles."""
    def is_flat(row: Any) -> bool:
        return isinstance(row, list) and all(cell is None or isinstance(cell, (int, float)) for cell in row)

    if not rows or is_flat(rows):
        return bool(rows)
    if not all(is_flat(row) and len(row) == len(rows) for row in rows):
        return False
    # A square of 81 rows is also 81 flat boards of 9x9, unless it has a number too large for those.
    side, largest = math.isqrt(len(rows)), max(0, *(cell or 0 for row in rows for cell in row))
    if len(rows) == 16 and 0 < largest <= 4:
        raise Error("these are either one 16x16 board or sixteen 4x4 ones: give them the shape (1, 16, 16) or (16, 4, 4)")
    return len(rows) <= 25 or side * side != len(rows) or largest > side


def _as_line(puzzle: Any) -> Any:
    """Spells a small board of whole numbers as a line, which the program reads far sooner. Anything else stays as it is."""
    if not isinstance(puzzle, list):
        return puzzle
    is_square = all(isinstance(row, list) and len(row) == len(puzzle) for row in puzzle)
    try:
        cells = b"".join(map(bytes, puzzle)) if is_square else bytes(puzzle)
    except (TypeError, ValueError):
        return puzzle
    return cells.translate(_NUMERALS).decode() if len(cells) in (16, 36, 81) and max(cells) ** 2 <= len(cells) else puzzle


def _input(puzzles: Any) -> tuple[list[str], str, bool]:
    """Returns the arguments that name the input, the text to pipe in, and whether it is a single puzzle."""
    if isinstance(puzzles, os.PathLike):
        return [os.path.abspath(puzzles)], "", False
    puzzles = _plain(puzzles)
    if isinstance(puzzles, list):
        puzzles = [_plain(item) for item in puzzles]
        if len(puzzles) <= 100:  # these may be rows, with NumPy's numbers in them
            puzzles = [[_plain(cell) for cell in item] if isinstance(item, list) else item for item in puzzles]
    single = not isinstance(puzzles, list) or _is_board(puzzles)
    records = [p if isinstance(p, dict) else {"puzzle": _as_line(p)} for p in ([puzzles] if single else puzzles)]
    encode = json.JSONEncoder(default=_for_json, separators=(",", ":")).encode
    return ["-"], "".join(encode(record) + "\n" for record in records), single


def _values(name: str, value: Any) -> list[Any]:
    """Returns what to give a flag, once for each time that it is given."""
    value = _plain(value)
    if isinstance(value, dict):
        value = [f"{key}={setting}" for key, setting in value.items()]
    if not isinstance(value, list):
        return [] if value is None else [value]
    if name in _REPEATED or len(value) <= 1:
        return value
    if name in _JOINED:
        return [_JOINED[name].join(map(str, value))]
    if name in _RANGES and (len(value) == 2 or all(isinstance(n, int) and n == value[0] + i for i, n in enumerate(value))):
        return [f"{value[0]}-{value[-1]}"]
    raise Error(f"{name} takes one value{', or the two ends of a range' if name in _RANGES else ''}, but got {value}")


def _start(arguments: list[str], flags: dict[str, Any], **streams: Any) -> subprocess.Popen[str]:
    program = os.environ.get("SUDOKUGNN", "sudokugnn")
    given = [f"--{name.replace('_', '-')}={one}" for name, value in flags.items() for one in _values(name, value)]
    try:
        return subprocess.Popen([program, *arguments, *given], stdout=subprocess.PIPE, encoding="utf-8", **streams)
    except OSError as error:
        raise Error(f"cannot run {program}: install it, or name it in $SUDOKUGNN") from error


def _run(arguments: list[str], flags: dict[str, Any], text: str = "") -> str:
    with _start(arguments, flags, stdin=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        try:
            output, messages = process.communicate(text)
        finally:
            process.kill()  # it is still running only after an exception, such as a notebook's interrupt
    if process.returncode not in (0, _UNANSWERED):
        raise _failure(messages)
    for message in _WARNING.findall(messages):
        warnings.warn(message, stacklevel=3)
    return output


def _failure(messages: str) -> Error:
    return Error("\n".join(_ERROR.findall(messages)) or messages.strip())
