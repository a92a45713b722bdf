"""The protected functions on the host: a context with a scripted source, and the loop's state."""

import ctypes
import random

from fourq_model import Fp2, G, Point, number
from library.host import LIBRARY, OK, Library, buffer, le, protected_sources

BAD_RANDOM, BAD_CONTEXT = 4, 5
SWITCHES = {"scalar": 1, "blinding": 2, "coordinates": 4, "table": 8, "digits": 16, "splitting": 32}
SWITCHES |= {"hedging": 64}
DIGITS, ENTRIES = 80, 16

Source = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_size_t)


class Build(Library):
    def __init__(self, folder, library=LIBRARY, evaluation=True, flags=(), **options):
        self.full_table = options["protection"] == "full_table"
        if evaluation:
            options["evaluation"] = 1
        flags = [*protected_sources(library), *flags]
        super().__init__(folder, library=library, flags=flags, **options)


class Context(ctypes.Structure):
    """A fourq_protection_t. Its source gives what `fill` does, and fails at request `fail_at`."""

    _fields_ = (
        ("random", Source),
        ("source", ctypes.c_void_p),
        ("blinding_point", ctypes.c_uint8 * 64),
        ("switched_off", ctypes.c_uint),
    )

    def __init__(self, seed=0, blinding=None, off=(), fill=None, fail_at=None):
        self.fill, self.fail_at, self.requests = fill or random.Random(seed).randbytes, fail_at, []
        self.callback = Source(self._serve)
        super().__init__(self.callback, None, tuple(bytes(blinding or 5 * G)))
        self.switched_off = sum(SWITCHES[name] for name in off)

    def _serve(self, _source, address, length):
        data = self.fill(length)
        ctypes.memmove(address, data, length)
        if length == 96:  # only a signature's nonce takes that many
            self.noise = data
        self.requests.append(length)
        return -(len(self.requests) - 1 == self.fail_at)

    @property
    def pointer(self):
        return ctypes.byref(self)

    @property
    def blinding(self):
        return Point(*_elements(bytes(self.blinding_point)))


def _elements(data):
    pairs = ((data[at : at + 16], data[at + 16 : at + 32]) for at in range(0, len(data), 32))
    return [Fp2(number(re), number(im)) for re, im in pairs]


def affine(data):
    """The point of 96 projective bytes."""
    x, y, z = _elements(data)
    return Point(x / z, y / z)


class State:
    """A fourq_protected_state_t, just after fourq_protected_start."""

    def __init__(self, lib, context, k, point):
        self.lib, self.context = lib, context
        sizes = {"q": 160, "in": 560 if lib.full_table else 512, "table": 96 * ENTRIES}
        sizes |= {"digits": DIGITS, "shuffles": 96 * lib.full_table, "k": 32, "remaining": 16}
        self._places, end = {}, 0
        for name, size in sizes.items():
            self._places[name], end = slice(end, end + size), end + size
        self._memory = buffer(bytes(end))
        self._memory[self._places["q"]] = bytes(point) + le(1) + bytes(point)
        self._memory[self._places["k"]] = le(k)
        self.call("start")

    def __getitem__(self, name):
        return self._memory[self._places[name]]

    def call(self, name):
        assert getattr(self.lib, f"protected_{name}")(self._memory, self.context.pointer) == OK

    def iterate(self):
        self.call("draw")
        self.lib.protected_step(self._memory)

    def entry(self, u):
        return self["table"][96 * u : 96 * u + 96]

    def mask(self, i):
        """What digit i is stored xor; for i = 80, the order of the table before the first step."""
        mask = 0
        for shuffle in self["shuffles"][i : DIGITS + 1]:
            mask ^= shuffle
        return mask

    @property
    def digits(self):
        return [digit ^ self.mask(i) for i, digit in enumerate(self["digits"])]

    @property
    def parts(self):
        """The four numbers that the digits spell."""
        digits = self.digits
        return [sum((digit >> j & 1) << i for i, digit in enumerate(digits)) for j in range(4)]
