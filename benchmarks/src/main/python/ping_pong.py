"""Ping-pong with mpi4py, interleaved with the C baseline in the same processes.

Usage: ping_pong.py BASELINE_LIBRARY ROUNDS RECORD CONTENDERS COUNTS
It races and reports as Race.java does.
"""

import ctypes
import gc
import sys
import time

import numpy as np
from mpi4py import MPI
from mpi4py.util.dtlib import from_numpy_dtype

BATCH_NANOS = 2e6
BUDGET_NANOS = 2e8
ONCE_NANOS = 2e9
WORLD = MPI.COMM_WORLD
RANK = WORLD.Get_rank()
PEER = 1 - RANK

VEC3 = np.dtype([("x", "f8"), ("y", "f8"), ("z", "f8")], align=True)
PARTICLE = np.dtype(
    [("id", "i4"), ("position", VEC3), ("velocity", VEC3), ("mass", "f4"), ("kind", "i1")],
    align=True,
)


assert PARTICLE.itemsize == 64, "NumPy must send the same struct as C"


def vec3(i):
    return (float(i), i + 0.5, i + 1.5)


# Plain tuples, which pickle moves several times faster than instances of a class.
MAKERS = {
    "Vec3": vec3,
    "Particle": lambda i: (i, vec3(i), vec3(i + 1), float(i % 1000), i % 100),
    "Reading": lambda i: (i, f"sensor-{i % 1000}", [i + j * 0.25 for j in range(1 + i % 8)]),
}


def baseline(record, method, count):
    library = ctypes.CDLL(sys.argv[1])
    library.game_open.restype = ctypes.c_void_p
    game = ctypes.c_void_p(library.game_open(record.encode(), method.encode(), count))
    return lambda turns: library.game_run(game, turns), lambda: library.game_close(game)


def numpy_array(record, count):
    expected = np.zeros(count, PARTICLE if record == "Particle" else VEC3)
    expected.view("u1")[:] = np.arange(expected.nbytes, dtype="u4") % 61
    data = expected.copy() if RANK == 0 else np.zeros_like(expected)
    message = [data, count, from_numpy_dtype(expected.dtype).Commit()]
    send, receive = WORLD.Send, WORLD.Recv

    def run(turns):
        if RANK == 0:
            for _ in range(turns):
                send(message, PEER, 1)
                receive(message, PEER, 1)
        else:
            for _ in range(turns):
                receive(message, PEER, 1)
                send(message, PEER, 1)

    return run, lambda: np.array_equal(data, expected)


def pickled(record, count):
    make = MAKERS[record]
    expected = make(0) if count == 1 else [make(i) for i in range(count)]
    held = expected if RANK == 0 else None
    send, receive = WORLD.send, WORLD.recv

    def run(turns):
        nonlocal held
        for _ in range(turns):
            if RANK == 0:
                send(held, PEER, 1)
            held = receive(None, PEER, 1)
            if RANK == 1:
                send(held, PEER, 1)

    return run, lambda: held == expected


def contender(name, record, count):
    if name == "C":
        return baseline(record, "packed" if record == "Reading" else "struct", count)
    return {"NUMPY": numpy_array, "PICKLE": pickled}[name](record, count)


def timed(run, turns):
    WORLD.Barrier()
    start = time.perf_counter_ns()
    run(turns)
    return WORLD.bcast((time.perf_counter_ns() - start) / turns)


def race(record, names, count, rounds):
    entries = []
    for name in names:
        run, is_right = contender(name, record, count)
        each = timed(run, 1)
        samples = [each] if each > ONCE_NANOS else []
        for _ in range(2 if each < BUDGET_NANOS else 0):
            each = timed(run, max(1, int(BATCH_NANOS / each)))
        turns = max(1, int(BATCH_NANOS / each))
        wanted = 1 if samples else min(rounds, max(3, int(BUDGET_NANOS / (each * turns))))
        entries.append((name, run, is_right, turns, wanted, samples))
    for _ in range(rounds):
        for _, run, _, turns, wanted, samples in entries:
            if len(samples) < wanted:
                samples.append(timed(run, turns))
    for name, _, is_right, _, _, samples in entries:
        if not is_right():
            print(f"{name} delivered wrong data to rank {RANK}", flush=True)
            WORLD.Abort(1)
        if RANK == 0:
            print("RESULT", count, name, *samples, flush=True)


if __name__ == "__main__":
    # The cycle collector would double the time of large unpickles.
    gc.disable()
    for size in sys.argv[5].split(","):
        race(sys.argv[3], sys.argv[4].split(","), int(size), int(sys.argv[2]))
