! The other side of AwkwardRank.
program awkward
  use, intrinsic :: iso_c_binding
  use mpi_f08
  use Everything_mpi
  implicit none

  type(Everything), target, save :: mine(2), back(2)
  type(MPI_Datatype) :: datatype
  integer :: i

  call MPI_Init()
  do i = 1, 2
    call fill(mine(i))
  end do
  datatype = Everything_create_datatype()
  call MPI_Send(mine, 2, datatype, 0, 0, MPI_COMM_WORLD)
  call MPI_Recv(back, 2, datatype, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE)
  if (any(transfer(mine, [0_c_int8_t]) /= transfer(back, [0_c_int8_t]))) error stop "other bytes"
  call MPI_Type_free(datatype)

  associate (e => mine(1))
    print '(a, 30(1x, i0), a, i0)', "offsets", at(c_loc(e%flag)), at(c_loc(e%i64)), &
      at(c_loc(e%i8)), at(c_loc(e%i32)), at(c_loc(e%i16)), at(c_loc(e%u64)), at(c_loc(e%u8)), &
      at(c_loc(e%u32)), at(c_loc(e%u16)), at(c_loc(e%letter)), at(c_loc(e%f64)), &
      at(c_loc(e%f32)), at(c_loc(e%c128)), at(c_loc(e%c64)), at(c_loc(e%colour)), &
      at(c_loc(e%level)), at(c_loc(e%wide)), at(c_loc(e%mask)), at(c_loc(e%text)), &
      at(c_loc(e%words)), at(c_loc(e%grid)), at(c_loc(e%tails)), at(c_loc(e%snug)), &
      at(c_loc(e%names)), at(c_loc(e%left)), at(c_loc(e%right)), at(c_loc(e%pair)), &
      at(c_loc(e%when)), at(c_loc(e%date)), at(c_loc(e%last)), " size ", at(c_loc(mine(2)))
  end associate
  call MPI_Finalize()

contains

  integer(c_intptr_t) function at(address)
    type(c_ptr), intent(in) :: address
    at = transfer(address, at) - transfer(c_loc(mine), at)
  end function

  ! Sets one number at a time, so that the padding stays zero.
  subroutine fill(e)
    type(Everything), intent(inout) :: e
    e%flag = .true.
    e%i64 = -5000000000_c_int64_t
    e%i8 = -8
    e%i32 = -32
    e%i16 = -16
    e%u64 = -446744073709551616_c_int64_t
    e%u8 = 250 - 256
    e%u32 = -294967296
    e%u16 = 60000 - 65536
    e%letter = 8364
    e%f64 = 0.1_c_double
    e%f32 = 1.5
    e%c128 = (1, -2)
    e%c64 = (3, -4)
    e%colour = Colour_red_
    e%level = Level_HIGH
    e%wide = Wide_LEAST
    e%mask = Mask_ALL
    e%text = transfer("größe", e%text)
    e%words(:, 1) = ["a", "b", "c"]
    e%words(1, 2) = "d"
    e%grid(:, 1) = int([11, 12, 13], c_int16_t)
    e%grid(:, 2) = int([21, 22, 23], c_int16_t)
    e%tails%value = [0.5, 0.25]
    e%tails%mark = int([1, 2], c_int8_t)
    e%snug = Snug(first=1, second=2)
    e%names = Names(id=1, ID_=2, errno=3, errno_=4, unix=5, I=6, register=7, template=8, &
      lambda=9, type=10, int32_t=11, MPI_INT=12, x_x=13, x_x_=14, x__LINE__=15, &
      gr_u00f6_u00dfe=16, Real=Real_(19), &
      aNameThatIsLongerThanTheSixtyThreeCharactersWhichFortranAllowsO=17, &
      aNameThatIsLongerThanTheSixtyThreeCharactersWhichFortranAllowsT=18)
    e%left = Awkward_Left_Point(20)
    e%right = Awkward_Right_Point(21)
    e%pair%first = 22
    e%pair%second = 23
    e%when%seconds = 24
    e%when%nanos = 25
    e%date = Day(26)
    e%last = 27
  end subroutine
end program
