"""The ring's Python rank: negates z."""

import numpy
from mpi4py import MPI

from traveller import Language, Traveller, Traveller_create_datatype

TAG = 7

world = MPI.COMM_WORLD
datatype = Traveller_create_datatype()

status = MPI.Status()
world.Probe(world.rank - 1, TAG, status)
travellers = numpy.zeros(status.Get_count(datatype), Traveller)
world.Recv([travellers, datatype], world.rank - 1, TAG)

travellers["position"]["z"] *= -1
for traveller in travellers:
    traveller["visits"][traveller["hops"]] = (Language.PYTHON, b"hola")
travellers["hops"] += 1

world.Send([travellers, datatype], (world.rank + 1) % world.size, TAG)
datatype.Free()
