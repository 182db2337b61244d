#!/usr/bin/env python3
"""Time solvers on the same puzzles, a whole process for each, and print a Markdown table.

A SET is a folder with a puzzle in each file, or one file. The puzzles of a file with several
are handed out as problems in JSON Lines. A miss counts as the whole of --seconds.

A peer's COMMAND is for the shell, and may have these in it:
  {file}     the puzzle's file
  {cnf}      the puzzle as a formula, from `sudokugnn convert`
  {input}    a file with what the peer's --prepare COMMAND printed; that is not timed
  {seconds}  the time allowed

Its answer is checked. A peer that takes {cnf} answers as SAT solvers do. Any other prints, as its
last lines of whole numbers, the colours of a .col graph's vertices, or the cells of a board in the
form of Lloyd and Amos or of lsencode, numbered as in the file. A proof of no solution is only
checked against the other solvers. Each run is reported on standard error.

example:
  scripts/bench_peers.py boards/ --seconds 60 --peer kissat 'kissat -q {cnf}'
"""

import argparse
import json
import math
import os
import shlex
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum
from pathlib import Path


class Verdict(Enum):
    SOLVED = "solved"
    REFUTED = "refuted"
    MISSED = "missed"


@dataclass
class Puzzle:
    name: str
    file: Path
    colours: int | None
    cnf: Path

    def flags(self) -> list[str]:
        return ["--colours", str(self.colours)] if self.colours else []


@dataclass
class Solver:
    name: str
    command: str
    judge: Callable[[Puzzle, str], Verdict]
    prepare: str | None = None


def judge_solve(_: Puzzle, output: str) -> Verdict:
    """Reads `solve`, which has checked its answer."""
    verdicts = {"solved": Verdict.SOLVED, "multiple": Verdict.SOLVED, "unsolvable": Verdict.REFUTED}
    return verdicts.get(json.loads(output)["status"], Verdict.MISSED)


def judge_count(_: Puzzle, output: str) -> Verdict:
    return {"1": Verdict.SOLVED, "0": Verdict.REFUTED}.get(output.strip(), Verdict.MISSED)


def judge_sat(puzzle: Puzzle, output: str) -> Verdict:
    lines = output.splitlines()
    if "s UNSATISFIABLE" in lines:
        return Verdict.REFUTED
    if "s SATISFIABLE" not in lines:
        return Verdict.MISSED
    true = {literal for line in lines if line.startswith("v ") for literal in line.split()[1:]} - {"0"}
    with puzzle.cnf.open() as clauses:
        broken = any(true.isdisjoint(clause.split()) for clause in clauses if clause[0] not in "cp")
    if broken or any("-" + literal in true for literal in true):
        sys.exit(f"{puzzle.name}: the values that were printed do not satisfy the formula")
    return Verdict.SOLVED


def judge_numbers(puzzle: Puzzle, output: str) -> Verdict:
    """A local search may print its best attempt, so numbers that do not fit are a miss."""
    rows = [line.split() for line in output.splitlines()]
    numbers = [int(word) for row in rows if all(map(str.isdecimal, row)) for word in row]
    text = puzzle.file.read_text()
    fits = colours_graph(numbers, text, puzzle.colours) if puzzle.colours else fills_board(numbers, text)
    return Verdict.SOLVED if fits else Verdict.MISSED


def colours_graph(numbers: list[int], dimacs: str, colours: int) -> bool:
    lines = [line.split() for line in dimacs.splitlines() if line.strip()]
    vertices = next(int(line[2]) for line in lines if line[0] == "p")
    colour = numbers[-vertices:]
    edges = [(int(line[1]) - 1, int(line[2]) - 1) for line in lines if line[0] == "e"]
    return len(colour) == vertices and len(set(colour)) <= colours and all(colour[a] != colour[b] for a, b in edges if a != b)


def fills_board(numbers: list[int], board: str) -> bool:
    header, _, *words = board.split()
    givens, size = [int(word) for word in words], math.isqrt(len(words))
    cells = numbers[-len(givens):]
    units = [cells[row * size:][:size] for row in range(size)] + [cells[column::size] for column in range(size)]
    digits = list(range(size))
    if header != "order":
        side, digits = int(header), list(range(1, size + 1))
        corners = [(top, left) for top in range(0, size, side) for left in range(0, size, side)]
        units += [[cell for row in units[top:top + side] for cell in row[left:left + side]] for top, left in corners]
    return all(sorted(unit) == digits for unit in units) and all(given in (-1, cell) for given, cell in zip(givens, cells))


def run(command: str, seconds: float) -> tuple[str | None, float]:
    """Returns a command's output, or None if it ran out of time or failed, and the time that it took."""
    start = time.perf_counter()
    with subprocess.Popen(command, shell=True, text=True, errors="replace", start_new_session=True,
                          stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        def stop() -> None:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)

        # A timeout in communicate would poll, which blurs short times.
        alarm = threading.Timer(seconds, stop)
        alarm.start()
        try:
            output, errors = process.communicate()
            taken = time.perf_counter() - start
        finally:
            alarm.cancel()
            stop()
    if taken >= seconds:
        return None, taken
    # sudokugnn ends with 3 if it has no solution, and a SAT solver with 10 or 20.
    if process.returncode not in (0, 3, 10, 20):
        print(f"{command} failed with status {process.returncode}: {errors[-500:]}", file=sys.stderr)
        return None, taken
    return output, taken


def attempt(solver: Solver, puzzle: Puzzle, seconds: int, work: Path) -> tuple[Verdict, float]:
    def filled(command: str) -> str:
        for name, value in {"file": puzzle.file, "cnf": puzzle.cnf, "input": work / "input", "seconds": seconds}.items():
            command = command.replace("{" + name + "}", shlex.quote(str(value)))
        return command.replace("{flags}", shlex.join(puzzle.flags()))

    if solver.prepare:
        (work / "input").write_bytes(subprocess.check_output(filled(solver.prepare), shell=True))
    output, taken = run(filled(solver.command), seconds)
    verdict = solver.judge(puzzle, output) if output else Verdict.MISSED
    print(f"{puzzle.name}\t{solver.name}\t{verdict.value}\t{taken:.4f}", file=sys.stderr)
    return verdict, seconds if verdict is Verdict.MISSED else taken


def puzzles_of(path: Path, args: argparse.Namespace, work: Path) -> Iterator[Puzzle]:
    cnf = work / "puzzle.cnf"
    if path.is_dir():
        files = sorted(path.iterdir(), key=lambda file: (len(file.name), file.name))  # 2.txt before 10.txt
        yield from (Puzzle(str(file), file, args.colours, cnf) for file in files[:args.first])
        return
    whole = Puzzle(str(path), path, args.colours, cnf)
    problems = subprocess.check_output([args.binary, "convert", path, *whole.flags()]).splitlines()
    if len(problems) == 1:
        yield whole
        return
    for number, line in enumerate(problems[:args.first], 1):
        file = work / "puzzle.jsonl"
        file.write_text(json.dumps({key: value for key, value in json.loads(line).items() if key != "solution"}) + "\n")
        yield Puzzle(f"{path}:{number}", file, None, cnf)


def compare(path: Path, solvers: list[Solver], args: argparse.Namespace, work: Path) -> None:
    """Prints the rows of one set. The solvers take turns, so that a change in the machine's load meets them all."""
    results: list[list[tuple[Verdict, float]]] = []
    for puzzle in puzzles_of(path, args, work):
        if any("{cnf}" in solver.command for solver in solvers):
            subprocess.check_call([args.binary, "convert", puzzle.file, *puzzle.flags(), "--out", puzzle.cnf])
        results.append([attempt(solver, puzzle, args.seconds, work) for solver in solvers])
        if {Verdict.SOLVED, Verdict.REFUTED} <= {verdict for verdict, _ in results[-1]}:
            sys.exit(f"{puzzle.name}: one solver has a solution, and another says that there is none")
    for solver, runs in zip(solvers, zip(*results)):
        verdicts, times = zip(*runs)
        counts = f"{len(runs)} | {verdicts.count(Verdict.SOLVED)} | {verdicts.count(Verdict.REFUTED)}"
        print(f"| `{path.name}` | {solver.name} | {counts} | {sum(times) / len(times):.3f} |", flush=True)


def solvers_of(args: argparse.Namespace) -> list[Solver]:
    ours = shlex.quote(args.binary) + " {} {{file}} {{flags}} --threads 1 "
    network = ours.format("solve") + "--engine rollout --format json " + (f"--rounds {args.rounds} " if args.rounds else "")
    known = {
        "nbp": Solver("nbp", network + "--model nbp", judge_solve),
        # Unlike solve, count can stop at the first solution, as the others do.
        "search": Solver("search", ours.format("count") + "--max 1 --timeout {seconds}s", judge_count),
        "cadical": Solver("CaDiCaL", "cadical -q {cnf}", judge_sat),
    }
    solvers = [known[name] for name in args.solvers]
    solvers += [Solver(name, network + "--checkpoint " + shlex.quote(file), judge_solve) for name, file in args.checkpoint]
    prepare = dict(args.prepare)
    return solvers + [Solver(name, command, judge_sat if "{cnf}" in command else judge_numbers, prepare.get(name))
                      for name, command in args.peer]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("sets", nargs="+", type=Path, metavar="SET")
    parser.add_argument("--solvers", nargs="*", choices=["nbp", "search", "cadical"], default=["nbp", "search", "cadical"],
                        help="which of these to run (default: all)")
    for flag, value, meaning in [("--peer", "COMMAND", "another solver"), ("--prepare", "COMMAND", "how to make a peer's {input}"),
                                 ("--checkpoint", "FILE", "another network, under rollout")]:
        parser.add_argument(flag, nargs=2, action="append", default=[], metavar=("NAME", value), help=meaning + "; may be repeated")
    parser.add_argument("--seconds", type=int, default=60, help="the most time for one run (default: 60)")
    parser.add_argument("--rounds", type=int, help="the most rounds for a network (default: that of solve)")
    parser.add_argument("--colours", type=int, help="the colours for DIMACS graphs")
    parser.add_argument("--first", type=int, metavar="N", help="take only the first N puzzles of each set")
    parser.add_argument("--binary", default=str(Path(__file__).parent.parent / "bin/sudokugnn"), help="default: that of `make build`")
    args = parser.parse_args()

    print("| set | solver | puzzles | solved | refuted | mean seconds |\n| --- | --- | ---: | ---: | ---: | ---: |")
    with tempfile.TemporaryDirectory() as work:
        for path in args.sets:
            compare(path, solvers_of(args), args, Path(work))


if __name__ == "__main__":
    main()
