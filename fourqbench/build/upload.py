"""Flashing a real board, through `pio run -t upload` and the tool that its board file names."""

import tempfile
from pathlib import Path

from fourqbench import elf
from fourqbench.build import pio
from fourqbench.build.toolchain import Toolchain
from fourqbench.errors import ToolError
from fourqbench.plan.boards import Board
from fourqbench.tools import Tool

HEX_NAME = "firmware.hex"  # a plain name, since two of the tools parse it in a language of theirs


class UploadError(Exception):
    """The programmer could not flash the chip."""


def upload_tools(board: Board) -> tuple[Tool, Tool]:
    """The program that makes a HEX file of an image, and the one that flashes it."""
    upload, objcopy = board.file.upload, Toolchain.of(board).file.objcopy
    if not (upload.tool and upload.protocol and objcopy):
        raise ToolError(
            f"{board.name} cannot be flashed: its file has no upload.tool and upload.protocol."
        )
    return objcopy, Tool(upload.tool, (upload.tool,), upload.tool)


def upload_commands(board: Board, image: Path) -> list[list[str]]:
    """What flashes `image` and starts it. The commands run in a folder that takes a HEX file."""
    objcopy, tool = upload_tools(board)
    upload = board.file.upload

    def option(name: str, value: object) -> list[str]:
        return [name, str(value)] if value else []

    if upload.tool == "avrdude":
        arguments = ["-p", board.file.build.mcu, "-c", upload.protocol, *upload.flags]
        arguments += [*option("-P", upload.port), *option("-b", upload.speed)]
        arguments += ["-U", f"flash:w:{HEX_NAME}:i"]
    elif upload.tool == "mspdebug":
        arguments = ["-n", *upload.flags, *option("-d", upload.port)]
        arguments += [upload.protocol, f"prog {HEX_NAME}"]
    else:
        arguments = ["-f", f"interface/{upload.protocol}.cfg", *upload.flags]
        for server in ("gdb", "tcl", "telnet"):
            arguments += ["-c", f"{server}_port disabled"]
        arguments += option("-c", upload.port and f"adapter serial {upload.port}")
        if upload.into_ram:
            steps = ["init", "reset halt", f"load_image {HEX_NAME}"]
            steps += [f"resume {elf.read(image).entry:#x}", "shutdown"]
        else:
            steps = [f"program {HEX_NAME} verify reset exit"]
        arguments += [word for step in steps for word in ("-c", step)]
    return [[objcopy.path(), "-O", "ihex", str(image), HEX_NAME], [tool.path(), *arguments]]


def flash(board: Board, image: bytes) -> None:
    """Flash an ELF image."""
    with tempfile.TemporaryDirectory(prefix="fourqbench-") as folder:
        project = Path(folder)
        (project / "firmware.elf").write_bytes(image)
        pio.write_project(project, board, {"custom_image": "firmware.elf"})
        with pio.whole_core(), pio.start(project, "--silent", "--target", "upload") as process:
            lines = [line.strip() for line in process.communicate()[0].splitlines()]
            if process.returncode:
                said = " ".join([x for x in lines if x and not x.startswith(("***", "==="))][-6:])
                raise UploadError(f"flashing with {board.file.upload.tool} failed: {said}")
