package dev.opcompat.site.internal.content;

import dev.opcompat.report.ExecutionPlan;
import dev.opcompat.report.ProgramReport;
import dev.opcompat.site.internal.document.Block;
import dev.opcompat.site.internal.document.Block.Column;
import dev.opcompat.site.internal.document.Line;
import java.util.ArrayList;
import java.util.List;

/** What a method of a {@code .pte} asks of the runtime. */
public final class PlanContent {
    public static final String TITLE = "Kernels and delegates";

    private PlanContent() {}

    /** Empty for an exported program. */
    public static List<Block> of(ProgramReport program) {
        ExecutionPlan plan = program.plan();
        if (plan == null) {
            return List.of();
        }
        List<Block> blocks = new ArrayList<>();
        blocks.add(new Block.Paragraph(
                Line.of("The method ").codes(List.of(plan.method()), "").text(memory(plan))));
        if (!plan.delegates().isEmpty()) {
            blocks.add(new Block.Table(
                    List.of(Column.text("Delegate"), Column.number("Parts"), Column.number("Compiled size")),
                    plan.delegates().stream()
                            .map(delegate -> List.of(
                                    Line.ofCode(delegate.backend()),
                                    Numbers.line(delegate.parts()),
                                    Line.of(Numbers.bytes(delegate.bytes()))))
                            .toList()));
        }
        if (!plan.kernels().isEmpty()) {
            blocks.add(new Block.Table(
                    List.of(Column.text("Kernel"), Column.text("Dtypes"), Column.number("Calls")),
                    plan.kernels().stream()
                            .map(kernel -> List.of(
                                    Line.ofCode(kernel.operator().schemaName()),
                                    Line.EMPTY.codes(kernel.dtypes(), ", "),
                                    Numbers.line(kernel.calls())))
                            .toList()));
        }
        if (!plan.constantMethods().isEmpty()) {
            blocks.add(new Block.Table(
                    List.of(Column.text("Constant method"), Column.text("Returns")),
                    plan.constantMethods().entrySet().stream()
                            .map(method -> List.of(Line.ofCode(method.getKey()), Line.ofCode(method.getValue())))
                            .toList()));
        }
        return blocks;
    }

    private static String memory(ExecutionPlan plan) {
        String delegated =
                plan.delegates().isEmpty() ? "" : " and " + Numbers.bytes(plan.delegateBytes()) + " for delegates";
        String external = plan.externalBytes() == 0
                ? ""
                : " A .ptd file must supply " + Numbers.bytes(plan.externalBytes()) + ".";
        return " needs " + Numbers.bytes(plan.plannedBytes()) + " of planned memory. The file holds "
                + Numbers.bytes(plan.constantBytes()) + " of constants for kernels" + delegated + "." + external;
    }
}
