"""Whether a board really works: a small job is built for it, run and checked."""

from fourqbench import paths
from fourqbench.build.firmware import BuildError, build
from fourqbench.errors import ToolError
from fourqbench.measure.interface import RunnerError
from fourqbench.measure.needs import require_tools
from fourqbench.measure.session import target_of
from fourqbench.measure.timing import measure
from fourqbench.plan.boards import Board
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
