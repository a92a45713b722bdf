"""Whether a board really works: a small job is built for it, run and checked."""

from fourqbench import paths
from fourqbench.build.firmware import BuildError, build
from fourqbench.errors import InputError, ToolError
from fourqbench.measure.interface import RunnerError
from fourqbench.measure.measurement import measure
from fourqbench.measure.needs import require_tools
from fourqbench.measure.session import target_of
from fourqbench.plan.boards import Board, board_files, find_board
from fourqbench.plan.cpus import REAL_BOARD
from fourqbench.plan.points import make_point
from fourqbench.plan.schemes import find_scheme


def probe(board: Board) -> str:
    """Why the job gave no figure, or "" if it gave one."""
    scheme = find_scheme(str(paths.FIRMWARE / "probe"))
    (operation,) = scheme.manifest.operations
    point = make_point(board, scheme, operation)
    try:
        require_tools([point])
        return measure(point, build(target_of(point), [operation])).reason
    except (ToolError, BuildError, RunnerError) as error:
        return " ".join(str(error).split())


def require_working(board: Board) -> Board:
    """The board, unless it is the user's and fails the job, as it would fail any code of theirs."""
    if board.shipped or board.file.bench.runner.lower() == REAL_BOARD:
        return board
    problem, cpu = probe(board), board.file.build.cpu
    alike = (other for other in map(find_board, board_files()) if other.file.build.cpu == cpu)
    # If a shipped board fails too, the tools are at fault, which is reported where they are needed.
    if problem and not probe(next(alike)):
        raise InputError(
            f"{board.folder / board.name}.json: this board cannot run even a program that does "
            f"next to nothing. Check its flags, memories and runner: {problem}"
        )
    return board
