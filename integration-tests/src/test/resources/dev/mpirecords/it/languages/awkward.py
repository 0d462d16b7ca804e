"""The other side of AwkwardRank. Its argument is the folder of the exported module."""

import sys

import numpy

sys.path.insert(0, sys.argv[1])
import exported as x

assert "mpi4py.MPI" not in sys.modules
from mpi4py import MPI


def exchange(mine, datatype):
    back = numpy.zeros(2, mine.dtype)
    MPI.COMM_WORLD.Send([mine, datatype], 0, 0)
    MPI.COMM_WORLD.Recv([back, datatype], 0, 0)
    assert (mine == back).all(), (mine, back)
    datatype.Free()


VALUES = {
    "flag": True,
    "i64": -5_000_000_000,
    "i8": -8,
    "i32": -32,
    "i16": -16,
    "u64": 18_000_000_000_000_000_000,
    "u8": 250,
    "u32": 4_000_000_000,
    "u16": 60_000,
    "letter": ord("€"),
    "f64": 0.1,
    "f32": 1.5,
    "c128": 1 - 2j,
    "c64": 3 - 4j,
    "colour": x.Colour.red,
    "level": x.Level.HIGH,
    "wide": x.Wide.LEAST,
    "mask": x.Mask.ALL,
    "text": "größe".encode(),
    "words": [b"abc", b"d"],
    "grid": [[11, 12, 13], [21, 22, 23]],
    "tails": [(0.5, 1), (0.25, 2)],
    "snug": (1, 2),
    "names": (*range(1, 19), (19,)),
    "left": (20,),
    "right": (21,),
    "pair": (22, 23),
    "when": (24, 25),
    "date": (26,),
    "last": 27,
}

everything = numpy.zeros(2, x.Everything)
for name, value in VALUES.items():
    everything[name] = value
    assert everything[name].tolist() == [value, value], name
assert everything["names"]["größe"][1] == 16 and everything["names"]["lambda"][1] == 9
assert [c.name for c in x.Colour] == ["RED", "None_", "red", "name_", "x_hidden_"]
exchange(everything, x.Everything_create_datatype())
exchange(numpy.array([(1, 2.5, (3.5, 4), 5 + 6j, 7)] * 2, x.Packed), x.Packed_create_datatype())


def aligned(dtype):
    """The same fields, at the offsets that NumPy itself would give a C struct."""
    if dtype.subdtype:
        return numpy.dtype((aligned(dtype.base), dtype.shape))
    if dtype.names:
        return numpy.dtype([(name, aligned(dtype[name])) for name in dtype.names], align=True)
    return dtype


own = aligned(x.Everything)
print("offsets", *(own.fields[name][1] for name in own.names), "size", own.itemsize)
