package dev.opcompat.internal.json;

import dev.opcompat.report.ExecutionPlan;

/** What a method of a {@code .pte} asks of the runtime. */
final class PlanJson {
    private PlanJson() {}

    static JsonObject of(ExecutionPlan plan) {
        return new JsonObject()
                .put("method", plan.method())
                .put("kernels", plan.kernels(), PlanJson::kernel)
                .put("delegates", plan.delegates(), PlanJson::delegate)
                .put("constantBytes", plan.constantBytes())
                .put("delegateBytes", plan.delegateBytes())
                .put("externalBytes", plan.externalBytes())
                .put("plannedBytes", plan.plannedBytes())
                .put("constantMethods", plan.constantMethods());
    }

    private static JsonObject kernel(ExecutionPlan.Kernel kernel) {
        return new JsonObject()
                .put("operator", kernel.operator())
                .put("dtypes", kernel.dtypes())
                .put("calls", kernel.calls());
    }

    private static JsonObject delegate(ExecutionPlan.Delegate delegate) {
        return new JsonObject()
                .put("backend", delegate.backend())
                .put("parts", delegate.parts())
                .put("bytes", delegate.bytes());
    }
}
