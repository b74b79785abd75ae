package dev.opcompat.report;

import dev.opcompat.Operator;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * What one method of an ExecuTorch {@code .pte} asks of the runtime.
 *
 * @param method the name that an app calls it by, such as {@code forward}
 * @param kernels sorted by operator, then by dtypes
 * @param delegates sorted by backend
 * @param constantBytes of the tensors that the file holds for kernels, those that the method changes included
 * @param delegateBytes of the delegates' compiled parts and of their weights, which a file's methods share
 * @param externalBytes of the tensors that the app must supply in a {@code .ptd} file
 * @param plannedBytes the memory that the runtime must set aside for inputs, outputs and everything between
 * @param constantMethods what each method of the file returns that takes and computes nothing, by name
 */
public record ExecutionPlan(
        String method,
        List<Kernel> kernels,
        List<Delegate> delegates,
        long constantBytes,
        long delegateBytes,
        long externalBytes,
        long plannedBytes,
        Map<String, String> constantMethods) {

    public ExecutionPlan {
        kernels = List.copyOf(kernels);
        delegates = List.copyOf(delegates);
        constantMethods = Collections.unmodifiableMap(new TreeMap<>(constantMethods));
    }

    /**
     * The calls of one kernel that have the same dtypes.
     *
     * @param dtypes the distinct ones of its tensors, inputs first
     */
    public record Kernel(Operator operator, List<String> dtypes, int calls) {
        public Kernel {
            dtypes = List.copyOf(dtypes);
        }
    }

    /**
     * The parts that one backend has compiled.
     *
     * @param backend the name that the runtime must know it by, such as {@code XnnpackBackend}
     * @param bytes of the compiled parts together, without the weights that are stored by name
     */
    public record Delegate(String backend, int parts, long bytes) {}
}
