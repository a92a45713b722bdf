"""Compiling the library for the host, and calling it through ctypes."""

import ctypes
import shutil
import subprocess

from commands import ROOT

LIBRARY = ROOT / "lib" / "fourq"
WARNINGS = ["-std=c99", "-pedantic", "-Wall", "-Wextra", "-Werror"]
OK, BAD_POINT, BAD_ORDER, BAD_SIGNATURE = range(4)
BAD_KEYPAIR, BAD_PREPARED_KEY = 6, 7
NAMED = ("backend", "mul", "hash", "lookup", "protection", "product")


def macros(**options):
    return [
        f"-DFOURQ_{name.upper()}="
        + (f"FOURQ_{name}_{value}".upper() if name in NAMED else str(value))
        for name, value in options.items()
    ]


def compile_with(output, flags, library=LIBRARY):
    """Links the library's C with whatever else `flags` name; portable unless they say not."""
    folders = ("src", "src/backend", "src/backend/x86_64")
    sources = sorted(path for folder in folders for path in library.glob(f"{folder}/*.c"))
    if not any("FOURQ_BACKEND=" in str(flag) for flag in flags):
        flags = [*macros(backend="portable"), *flags]
    includes = [f"-I{library / 'include'}", f"-I{library / 'src'}"]
    done = subprocess.run(
        ["gcc", *WARNINGS, *includes, *sources, *flags, "-o", output],
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    return output


def protected_sources(library=LIBRARY):
    return sorted((library / "src" / "protected").glob("*.c"))


def with_fault(folder, file, old, new):
    """A copy of the library with one piece of text replaced."""
    copy = folder / "fourq"
    shutil.copytree(LIBRARY, copy, ignore=shutil.ignore_patterns("tools"))
    text = (copy / "src" / file).read_text()
    assert old in text
    (copy / "src" / file).write_text(text.replace(old, new, 1))
    return copy


class Library:
    """A build, whose functions are methods without the `fourq_`."""

    def __init__(self, folder, opt="-O0", library=LIBRARY, flags=(), **options):
        self.hash = options.get("hash", "sha512")
        flags = ["-shared", "-fPIC", opt, *macros(**options), *flags]
        self.path = compile_with(folder / "libfourq.so", flags, library)
        self._code = ctypes.CDLL(str(self.path))

    def __getattr__(self, name):
        function = getattr(self._code, f"fourq_{name}")

        def call(*arguments):
            return function(*(ctypes.c_size_t(a) if isinstance(a, int) else a for a in arguments))

        return call

    def run(self, name, size, *inputs):
        """Calls a function whose first argument is its output. Returns its result and that."""
        output = buffer(b"\xa5" * size)
        copies = [buffer(value) if isinstance(value, bytes) else value for value in inputs]
        return getattr(self, name)(output, *copies), output.raw

    def output(self, name, size, *inputs):
        return self.run(name, size, *inputs)[1]


def buffer(data):
    """Aligned memory holding the bytes."""
    words = (ctypes.c_uint64 * (len(data) // 8 + 1))()
    view = (ctypes.c_char * len(data)).from_buffer(words)
    view.raw = data
    return view


def le(value, size=32):
    return value.to_bytes(size, "little")
