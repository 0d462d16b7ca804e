#!/bin/sh
# Passes records round a ring of a Java, a C, a Fortran and a Python rank.
#
# Build first, with JDK 25: mvn package -DskipTests
# All four must use one MPI. The defaults are Debian's Open MPI, on which its mpi4py is built:
#   apt install libopenmpi-dev gfortran python3-mpi4py python3-numpy
# For another, set MPIEXEC, MPICC, MPIFORT and PYTHON.
set -eu
samples=$(cd "$(dirname "$0")" && pwd)
sources=$samples/src/main/java/dev/mpirecords/samples/polyglot
package=dev.mpirecords.samples.polyglot
java=${JAVA_HOME:+$JAVA_HOME/bin/}java

if [ -z "${POLYGLOT_CLASSPATH-}" ]; then
  set -- "$samples"/../cli/target/mpi-records-cli-*-all.jar
  [ -f "$1" ] || { echo "Build first: mvn package -DskipTests" >&2; exit 1; }
  POLYGLOT_CLASSPATH=$1:$samples/target/classes
fi

export_as() {
  "$java" -cp "$POLYGLOT_CLASSPATH" dev.mpirecords.cli.Main \
    export --language "$1" -cp "$POLYGLOT_CLASSPATH" -o "$2" $package.Traveller
}

mkdir -p "$samples/target/polyglot"
cd "$samples/target/polyglot"
export_as c traveller.h
export_as fortran traveller.f90
export_as python traveller.py
"${MPICC:-mpicc.openmpi}" -I. "$sources/ring.c" -o ring-c
"${MPIFORT:-mpifort.openmpi}" traveller.f90 "$sources/ring.f90" -o ring-fortran
cp "$sources/ring.py" .

# Open MPI 4 and 5 start more ranks than there are cores only when told to.
export OMPI_MCA_rmaps_base_oversubscribe=1 PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe
exec "${MPIEXEC:-mpiexec.openmpi}" \
  -n 1 "$java" --enable-native-access=ALL-UNNAMED -cp "$POLYGLOT_CLASSPATH" $package.Ring : \
  -n 1 ./ring-c : \
  -n 1 ./ring-fortran : \
  -n 1 "${PYTHON:-/usr/bin/python3}" ring.py
