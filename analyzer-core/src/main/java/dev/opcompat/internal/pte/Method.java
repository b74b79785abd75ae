package dev.opcompat.internal.pte;

import dev.opcompat.Operator;
import dev.opcompat.internal.program.Location;
import java.util.List;

/**
 * One entry point of a {@code .pte}.
 *
 * @param inputStructure how the inputs nest, as a pytree spec; may be empty
 * @param operators its table of kernels, as the file spells them: {@code aten::add.out}
 * @param stored the tensors whose data come with the program, each once
 * @param sharedDelegateBytes the weights that delegates look up by name; all methods of a file share them
 * @param externalDelegateBytes the weights that its delegates look up by name and the file lacks, each once
 * @param plannedBytes the size of each memory arena that the runtime must provide
 */
public record Method(
        String name,
        List<Value> inputs,
        List<Value> outputs,
        String inputStructure,
        String outputStructure,
        List<String> operators,
        List<KernelCall> kernelCalls,
        List<Delegate> delegates,
        List<Value.Tensor> stored,
        long sharedDelegateBytes,
        long externalDelegateBytes,
        List<Long> plannedBytes) {

    /** Whether it only returns constants, like the methods that tell an app a model's settings. */
    public boolean isConstant() {
        return inputs.isEmpty() && kernelCalls.isEmpty() && delegates.isEmpty();
    }

    /**
     * One instruction that calls a kernel.
     *
     * @param instruction as the runtime's errors number it: the chain, a colon and the index
     * @param kernel as the file spells it
     * @param tensors the tensor arguments and then the results; of a list, the first
     */
    public record KernelCall(
            String instruction, String kernel, Operator operator, List<Value.Tensor> tensors, Location location) {

        /** The dtypes and dim orders, in the form by which a selective build picks kernels: {@code v1/6;0,1|6;0,1}. */
        public String key() {
            StringBuilder key = new StringBuilder("v1");
            for (Value.Tensor tensor : tensors) {
                key.append(key.length() == 2 ? '/' : '|')
                        .append(tensor.type().code())
                        .append(';');
                for (int i = 0; i < tensor.dimOrder().size(); i++) {
                    key.append(i == 0 ? "" : ",").append(tensor.dimOrder().get(i));
                }
            }
            return key.toString();
        }
    }

    /**
     * A part of the method that another backend has compiled.
     *
     * @param backend the name that it is registered under, such as {@code XnnpackBackend}
     * @param bytes the size of its compiled form
     * @param instructions those that call it
     */
    public record Delegate(String backend, long bytes, List<String> instructions) {}
}
