/* The other side of AwkwardRank, as C and as C++. */
#include <assert.h>
#include <errno.h>
#include <stdio.h>
#include <string.h>
#ifdef __cplusplus
#define COMPLEX(re, im) {re, im}
#else
#include <complex.h>
#define COMPLEX(re, im) (re + im * I)
#endif

/* Both define Tail. */
#include "everything.h"
#include "packed.h"
#include "everything.h"

static void fill(Everything *e) {
  e->flag = true;
  e->i64 = -5000000000;
  e->i8 = -8;
  e->i32 = -32;
  e->i16 = -16;
  e->u64 = 18000000000000000000u;
  e->u8 = 250;
  e->u32 = 4000000000u;
  e->u16 = 60000;
  e->letter = 0x20ac;
  assert(e->u64 > 0 && e->u8 > 0 && e->u32 > 0 && e->u16 > 0);
  e->f64 = 0.1;
  e->f32 = 1.5f;
  e->c128 = COMPLEX(1.0, -2.0);
  e->c64 = COMPLEX(3.0f, -4.0f);
  e->colour = Colour_red;
  e->level = Level_HIGH;
  e->wide = Wide_LEAST;
  e->mask = Mask_ALL;
  memcpy(e->text, "größe", 7);
  memcpy(e->words[0], "abc", 3);
  memcpy(e->words[1], "d", 1);
  for (int row = 0; row < 2; row++) {
    for (int column = 0; column < 3; column++) e->grid[row][column] = 10 * row + column + 11;
    e->tails[row].value = 0.5 / (row + 1);
    e->tails[row].mark = row + 1;
  }
  e->snug.first = 1;
  e->snug.second = 2;
  Names *n = &e->names;
  n->id = 1, n->ID = 2, n->errno_2 = 3, n->errno_ = 4, n->unix_ = 5, n->I_ = 6, n->register_ = 7;
  n->template_ = 8, n->lambda = 9, n->type = 10, n->int32_t_ = 11, n->MPI_INT_ = 12, n->_x_ = 13;
  n->_x = 14, n->x__LINE__ = 15, n->gr_u00f6_u00dfe = 16, n->Real.value = 19;
  n->aNameThatIsLongerThanTheSixtyThreeCharactersWhichFortranAllowsOne = 17;
  n->aNameThatIsLongerThanTheSixtyThreeCharactersWhichFortranAllowsTwo = 18;
  Awkward_Left_Point left = {20};
  Awkward_Right_Point right = {21};
  Pair_byte_double pair = {22, 23};
  e->left = left;
  e->right = right;
  e->pair.first = pair.first;
  e->pair.second = pair.second;
  e->when.seconds = 24;
  e->when.nanos = 25;
  e->date.epochDay = 26;
  e->last = 27;
}

static void exchange(const void *mine, void *back, size_t bytes, MPI_Datatype datatype) {
  MPI_Send(mine, 2, datatype, 0, 0, MPI_COMM_WORLD);
  MPI_Recv(back, 2, datatype, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  assert(memcmp(mine, back, bytes) == 0);
  MPI_Type_free(&datatype);
}

#define AT(field) printf(" %zu", offsetof(Everything, field));

int main(int argc, char **argv) {
  static Everything mine[2], back[2];
  static Packed packed[2], packed_back[2];
  MPI_Init(&argc, &argv);
  for (int i = 0; i < 2; i++) {
    fill(&mine[i]);
    packed[i].mark = 1, packed[i].value = 2.5, packed[i].end = 7;
    packed[i].tail.value = 3.5, packed[i].tail.mark = 4;
    packed[i].wave = COMPLEX(5.0f, 6.0f);
  }
  exchange(mine, back, sizeof mine, Everything_create_datatype());
  exchange(packed, packed_back, sizeof packed, Packed_create_datatype());

  printf("offsets");
  AT(flag) AT(i64) AT(i8) AT(i32) AT(i16) AT(u64) AT(u8) AT(u32) AT(u16) AT(letter) AT(f64) AT(f32)
  AT(c128) AT(c64) AT(colour) AT(level) AT(wide) AT(mask) AT(text) AT(words) AT(grid) AT(tails)
  AT(snug) AT(names) AT(left) AT(right) AT(pair) AT(when) AT(date) AT(last)
  printf(" size %zu\n", sizeof(Everything));
  MPI_Finalize();
  return 0;
}
