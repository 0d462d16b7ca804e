"""Checks the files that NumpyTest wrote, and saves the same values as NumPy's users would."""
import os
import sys
import warnings
import zipfile

import numpy as np

os.chdir(sys.argv[1])
sys.path.insert(0, sys.argv[2])
from twins import TYPES

warnings.filterwarnings("ignore", "Stored array in format")


def same(found, expected):
    assert found.dtype == expected.dtype, (found.dtype, expected.dtype)
    assert found.shape == expected.shape, (found.shape, expected.shape)
    assert (found == expected).all(), (found, expected)


for name in "ours.npz", "nothing.npz":
    assert zipfile.ZipFile(name).testzip() is None
assert np.load("nothing.npz").files == []
same(np.load("empty.npy"), TYPES[0][:0])
ours = np.load("ours.npz")
assert len(ours.files) == 3 * len(TYPES) + 2
for i, values in enumerate(TYPES):
    same(np.load(f"{i}.npy"), values)
    same(np.load(f"{i}.npy", mmap_mode="r"), values)
    same(ours[f"value {i}"], values[:1].reshape(()))
    same(ours[f"list {i}"], values)
    same(ours[f"grid {i}"], values.reshape(2, 3))
words = np.split(ours["wörter"], ours["wörter.offsets"][1:-1])
assert [word[16:].tobytes() for word in words] == [b"", b"x", b"xx", b"xxx"]


def rebuilt(dtype, order, extra):
    """The same fields with no padding, in another order, and perhaps with more."""
    if dtype.names is None:
        return dtype
    fields = [(n, rebuilt(dtype[n].base, order, extra), dtype[n].shape) for n in dtype.names]
    return np.dtype(extra + fields[::order])


def copied(values, dtype):
    result = np.zeros(values.shape, dtype)
    if dtype.names is None:
        result[...] = values
    for name in values.dtype.names or ():
        result[name] = copied(values[name], dtype[name].base)
    return result


EXTRA = [(("a title", "when"), "M8[ns]"), ("it's \\ \n", "U2", (3,))]
FORMS = [
    lambda values: values,
    lambda values: copied(values, rebuilt(values.dtype, 1, [])),
    lambda values: copied(values, values.dtype.newbyteorder(">")),
    lambda values: copied(values, rebuilt(values.dtype, -1, EXTRA)),
    lambda values: np.asfortranarray(values.reshape(2, 3)),
    lambda values: np.asfortranarray(FORMS[2](FORMS[3](values)).reshape(3, 1, 2)),
]
for i, values in enumerate(TYPES):
    np.save(f"{i}-back.npy", FORMS[i % 6](values))
for save, name, parity in (np.savez, "stored.npz", 0), (np.savez_compressed, "compressed.npz", 1):
    save(
        name,
        **{
            f"{'abcdef'[form]}{i}": FORMS[form](values)
            for i, values in enumerate(TYPES)
            for form in range((i + parity) % 2, 6, 2)
        },
    )
np.savez("no-arrays.npz")
np.save("no-rows.npy", TYPES[0][:0])
