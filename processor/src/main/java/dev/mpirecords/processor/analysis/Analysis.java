package dev.mpirecords.processor.analysis;

import dev.mpirecords.processor.model.TypeModel;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The outcome for one annotated type: every problem that it has, and a model unless one is an
 * error.
 */
public record Analysis(@Nullable TypeModel model, List<Problem> problems) {}
