package dev.mpirecords.processor.analysis;

import dev.mpirecords.processor.model.TypeModel;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The outcome for one annotated type: a model, or else every problem that it has. */
public record Analysis(@Nullable TypeModel model, List<Problem> problems) {}
