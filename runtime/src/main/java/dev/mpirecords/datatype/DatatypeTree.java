package dev.mpirecords.datatype;

import dev.mpirecords.internal.datatype.model.TreePrinter;
import java.util.List;

/**
 * The constructor calls that made a datatype, as {@link Datatype#decode} reads them back from MPI.
 * A tree is an immutable value that holds no native handle. It prints with one line for each call
 * and each member of a struct.
 */
public sealed interface DatatypeTree {
  /**
   * A predefined datatype.
   *
   * @param name as in mpi.h, such as {@code MPI_DOUBLE}
   * @param size its bytes of data
   */
  record Named(String name, long size) implements DatatypeTree {
    @Override
    public String toString() {
      return TreePrinter.print(this);
    }
  }

  /**
   * The result of {@code MPI_Type_dup}.
   *
   * @param element the datatype that was duplicated
   */
  record Dup(DatatypeTree element) implements DatatypeTree {
    @Override
    public String toString() {
      return TreePrinter.print(this);
    }
  }

  /**
   * The result of {@code MPI_Type_contiguous}.
   *
   * @param count the number of elements
   * @param element the datatype that is repeated
   */
  record Contiguous(long count, DatatypeTree element) implements DatatypeTree {
    @Override
    public String toString() {
      return TreePrinter.print(this);
    }
  }

  /**
   * The result of {@code MPI_Type_vector}.
   *
   * @param count the number of blocks
   * @param blockLength the elements in each block
   * @param stride the elements from the start of one block to the next
   * @param element the datatype that is repeated
   */
  record Vector(long count, long blockLength, long stride, DatatypeTree element)
      implements DatatypeTree {
    @Override
    public String toString() {
      return TreePrinter.print(this);
    }
  }

  /**
   * The result of {@code MPI_Type_create_hvector}.
   *
   * @param count the number of blocks
   * @param blockLength the elements in each block
   * @param stride the bytes from the start of one block to the next
   * @param element the datatype that is repeated
   */
  record Hvector(long count, long blockLength, long stride, DatatypeTree element)
      implements DatatypeTree {
    @Override
    public String toString() {
      return TreePrinter.print(this);
    }
  }

  /**
   * The result of {@code MPI_Type_indexed}.
   *
   * @param blockLengths the elements in each block
   * @param displacements where each block starts, in elements
   * @param element the datatype that is repeated
   */
  record Indexed(List<Long> blockLengths, List<Long> displacements, DatatypeTree element)
      implements DatatypeTree {
    /** Copies the lists. */
    public Indexed {
      blockLengths = List.copyOf(blockLengths);
      displacements = List.copyOf(displacements);
    }

    @Override
    public String toString() {
      return TreePrinter.print(this);
    }
  }

  /**
   * The result of {@code MPI_Type_create_hindexed}.
   *
   * @param blockLengths the elements in each block
   * @param displacements where each block starts, in bytes
   * @param element the datatype that is repeated
   */
  record Hindexed(List<Long> blockLengths, List<Long> displacements, DatatypeTree element)
      implements DatatypeTree {
    /** Copies the lists. */
    public Hindexed {
      blockLengths = List.copyOf(blockLengths);
      displacements = List.copyOf(displacements);
    }

    @Override
    public String toString() {
      return TreePrinter.print(this);
    }
  }

  /**
   * The result of {@code MPI_Type_create_indexed_block}.
   *
   * @param blockLength the elements in each block
   * @param displacements where each block starts, in elements
   * @param element the datatype that is repeated
   */
  record IndexedBlock(long blockLength, List<Long> displacements, DatatypeTree element)
      implements DatatypeTree {
    /** Copies the list. */
    public IndexedBlock {
      displacements = List.copyOf(displacements);
    }

    @Override
    public String toString() {
      return TreePrinter.print(this);
    }
  }

  /**
   * The result of {@code MPI_Type_create_hindexed_block}.
   *
   * @param blockLength the elements in each block
   * @param displacements where each block starts, in bytes
   * @param element the datatype that is repeated
   */
  record HindexedBlock(long blockLength, List<Long> displacements, DatatypeTree element)
      implements DatatypeTree {
    /** Copies the list. */
    public HindexedBlock {
      displacements = List.copyOf(displacements);
    }

    @Override
    public String toString() {
      return TreePrinter.print(this);
    }
  }

  /**
   * The result of {@code MPI_Type_create_struct}.
   *
   * @param blocks the members, in order
   */
  record Struct(List<Block> blocks) implements DatatypeTree {
    /** Copies the list. */
    public Struct {
      blocks = List.copyOf(blocks);
    }

    @Override
    public String toString() {
      return TreePrinter.print(this);
    }
  }

  /**
   * The result of {@code MPI_Type_create_subarray}.
   *
   * @param sizes the whole array's length in each dimension
   * @param subsizes the part's length in each dimension
   * @param starts the part's first index in each dimension
   * @param order how the array lies in memory
   * @param element the datatype that is repeated
   */
  record Subarray(
      List<Long> sizes,
      List<Long> subsizes,
      List<Long> starts,
      ArrayOrder order,
      DatatypeTree element)
      implements DatatypeTree {
    /** Copies the lists. */
    public Subarray {
      sizes = List.copyOf(sizes);
      subsizes = List.copyOf(subsizes);
      starts = List.copyOf(starts);
    }

    @Override
    public String toString() {
      return TreePrinter.print(this);
    }
  }

  /**
   * The result of {@code MPI_Type_create_darray}, which only native code makes.
   *
   * @param rank the process whose share this is
   * @param axes the dimensions
   * @param order how the array lies in memory
   * @param element the datatype that is repeated
   */
  record Darray(long rank, List<Axis> axes, ArrayOrder order, DatatypeTree element)
      implements DatatypeTree {
    /** Copies the list. */
    public Darray {
      axes = List.copyOf(axes);
    }

    @Override
    public String toString() {
      return TreePrinter.print(this);
    }
  }

  /**
   * The result of {@code MPI_Type_create_resized}.
   *
   * @param lowerBound in bytes
   * @param extent the bytes from one repeat to the next
   * @param element the datatype whose bounds were replaced
   */
  record Resized(long lowerBound, long extent, DatatypeTree element) implements DatatypeTree {
    @Override
    public String toString() {
      return TreePrinter.print(this);
    }
  }

  /**
   * One member of a {@link Struct}.
   *
   * @param name the field's name if an {@code MpiType} gave it one, and otherwise empty
   * @param length the number of elements
   * @param displacement where the first element lies, in bytes
   * @param element the datatype of an element
   */
  record Block(String name, long length, long displacement, DatatypeTree element) {}

  /**
   * One dimension of a {@link Darray}, which is dealt to the processes in turn, a block at a time.
   *
   * @param size the whole array's length
   * @param processes the length of the process grid
   * @param blockLength the elements in each block: all of them if the dimension is not distributed
   */
  record Axis(long size, long processes, long blockLength) {}
}
