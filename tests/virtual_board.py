"""A simulated chip behind a pseudo-terminal, with a stand-in for its programmer."""

import os
import select
import shlex
import subprocess
import threading
import tty
from collections.abc import Callable, Sequence
from pathlib import Path

Filter = Callable[[bytes], bytes]


class VirtualBoard:
    """Runs `command` on the flashed image, with its standard streams as the serial line."""

    def __init__(self, folder: Path, command: Sequence[str]) -> None:
        self.folder, self._command = folder, command
        self.boot_noise = b""
        self.to_host: Filter = lambda data: data
        self.to_chip: Filter = lambda data: data
        self.keeps_old_firmware = False
        self.unplugged = False  # set it, from a filter too, to take the port away
        self._master, self._slave = os.openpty()
        tty.setraw(self._slave)
        self.port = os.ttyname(self._slave)
        self.programmer = folder / "programmer"
        here = shlex.quote(str(folder))
        self.programmer.write_text(
            f'#!/bin/sh -e\necho "$@" >> {here}/arguments\n'
            f"objcopy -I ihex -O binary firmware.hex {here}/new.bin\n"
            f"touch {here}/reset\nwhile [ -e {here}/reset ]; do sleep 0.02; done\n"
        )
        self.programmer.chmod(0o755)
        self._chip: subprocess.Popen[bytes] | None = None
        self._thread = threading.Thread(target=self._relay)
        self._thread.start()

    def close(self) -> None:
        self.unplugged = True
        self._thread.join()

    def lines(self, name: str) -> list[str]:
        """The programmer's `arguments`, or the simulator's `log`."""
        return (self.folder / name).read_text().splitlines()

    def _power_off(self) -> None:
        if self._chip:
            self._chip.kill()
            self._chip.communicate()
            self._chip = None

    def _reset(self) -> None:
        self._power_off()
        if not self.keeps_old_firmware:
            (self.folder / "new.bin").replace(self.folder / "flash.bin")
        with (self.folder / "log").open("w") as log:
            self._chip = subprocess.Popen(
                self._command,
                cwd=self.folder,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
                bufsize=0,
            )
        self._noise = self.boot_noise
        (self.folder / "reset").unlink()

    def _relay(self) -> None:
        while not self.unplugged:
            if (self.folder / "reset").exists():
                self._reset()
            chip = self._chip
            sources = [self._master, *([chip.stdout] if chip else [])]
            for source in select.select(sources, [], [], 0.02)[0]:
                if source == self._master:
                    # The noise waits for the host, which empties its buffer as it opens the port.
                    os.write(self._master, self._noise)
                    self._noise = b""
                    data = self.to_chip(os.read(self._master, 4096))
                    if chip and chip.poll() is None:
                        chip.stdin.write(data)
                elif data := source.read(4096):
                    os.write(self._master, self.to_host(data))
                else:
                    self._power_off()
                    break
        self._power_off()
        os.close(self._master)
        os.close(self._slave)
