package dev.opcompat.internal.json;

import dev.opcompat.Operator;
import dev.opcompat.report.ExecutionPlan;
import java.util.List;
import java.util.Map;

/** What a method of a {@code .pte} asks of the runtime. */
record PlanJson(
        String method,
        List<Kernel> kernels,
        List<Delegate> delegates,
        long constantBytes,
        long delegateBytes,
        long externalBytes,
        long plannedBytes,
        Map<String, String> constantMethods) {

    record Kernel(Operator operator, List<String> dtypes, int calls) {}

    record Delegate(String backend, int parts, long bytes) {}

    static PlanJson of(ExecutionPlan plan) {
        return new PlanJson(
                plan.method(),
                Json.each(plan.kernels(), each -> new Kernel(each.operator(), each.dtypes(), each.calls())),
                Json.each(plan.delegates(), each -> new Delegate(each.backend(), each.parts(), each.bytes())),
                plan.constantBytes(),
                plan.delegateBytes(),
                plan.externalBytes(),
                plan.plannedBytes(),
                plan.constantMethods());
    }
}
