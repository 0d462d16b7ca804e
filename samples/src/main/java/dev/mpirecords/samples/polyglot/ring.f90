! The ring's Fortran rank: doubles y.
program ring
  use, intrinsic :: iso_c_binding
  use mpi_f08
  use Traveller_mpi
  implicit none

  integer, parameter :: tag = 7
  integer :: rank, ranks, count, i
  type(MPI_Datatype) :: datatype
  type(MPI_Status) :: status
  type(Traveller), allocatable :: travellers(:)

  call MPI_Init()
  call MPI_Comm_rank(MPI_COMM_WORLD, rank)
  call MPI_Comm_size(MPI_COMM_WORLD, ranks)
  datatype = Traveller_create_datatype()

  call MPI_Probe(rank - 1, tag, MPI_COMM_WORLD, status)
  call MPI_Get_count(status, datatype, count)
  allocate(travellers(count))
  call MPI_Recv(travellers, count, datatype, rank - 1, tag, MPI_COMM_WORLD, MPI_STATUS_IGNORE)

  do i = 1, count
    associate (t => travellers(i))
      t%position%y = 2 * t%position%y
      t%hops = t%hops + 1_c_int8_t
      t%visits(t%hops)%language = Language_FORTRAN
      t%visits(t%hops)%greeting = transfer("bonjour" // repeat(c_null_char, 3), c_null_char, 10)
    end associate
  end do

  call MPI_Send(travellers, count, datatype, mod(rank + 1, ranks), tag, MPI_COMM_WORLD)
  call MPI_Type_free(datatype)
  call MPI_Finalize()
end program
