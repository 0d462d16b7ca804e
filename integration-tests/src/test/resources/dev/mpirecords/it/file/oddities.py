"""Saves every kind of number at its limits, what each becomes as a wider kind, and some text."""
import os
import sys
import warnings

import numpy as np

os.chdir(sys.argv[1])
warnings.simplefilter("ignore")
KINDS = "b1 i1 i2 i4 i8 u1 u2 u4 u8 f2 f4 f8 c8 c16".split()


def limits(dtype):
    if dtype.kind == "b":
        return np.array([False, True])
    if dtype.kind in "iu":
        return np.array([np.iinfo(dtype).min, 1, np.iinfo(dtype).max], dtype)
    reals = np.array([np.finfo(dtype).min, np.finfo(dtype).tiny, -0.0, 0.1, np.inf], dtype)
    return reals if dtype.kind == "f" else np.append(reals, np.array([1 - 0.1j], dtype))


arrays, lossless = {}, []
for kind in KINDS:
    for order in "<>":
        stored = arrays[order + kind] = limits(np.dtype(kind)).astype(order + kind)
        for wanted in set(KINDS) - {"f2"}:
            # Python compares its integers and floats exactly.
            if stored.astype(wanted).tolist() == stored.tolist():
                arrays[f"{order}{kind} {wanted}"] = stored.astype(wanted)
                lossless.append(f"{order}{kind} {wanted}\n")
np.savez("numbers.npz", **arrays)
with open("lossless.txt", "w") as file:
    file.writelines(sorted(lossless))

TABLE = [("n", "i2"), ("label", ">U9")]
np.savez(
    "text.npz",
    title="Straße \U0001d465",
    words=["a", "", "ñandú"],
    table=np.array([(4, "größ")], TABLE),
    pickled=np.array([{}]),
    **{"too long": np.array([(4, "größe")], TABLE)},
)
