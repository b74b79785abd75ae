package dev.opcompat.internal.catalog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.opcompat.OpcompatException;
import dev.opcompat.internal.catalog.Schema.Argument;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SchemaTest {
    private static final String BUSY =
            "acme::f.x(Tensor(a -> *) self, Tensor?[] at, int[2]? by=[0, 1], str s='a\\', )', "
                    + "*, Tensor(b!)[] out) -> (Tensor(a)[] views, bool)";

    @Test
    void takesASchemaApart() {
        Schema schema = Schema.parse(BUSY);

        assertThat(schema).hasToString(BUSY);
        assertThat(schema.operator()).hasToString("acme.f.x");
        assertThat(schema.arguments()).extracting(Argument::name).containsExactly("self", "at", "by", "s", "out");
        assertThat(schema.arguments().get(2).defaultValue()).contains("[0, 1]");
        assertThat(schema.arguments().get(3).defaultValue()).contains("'a\\', )'");
        assertThat(schema.outArguments()).extracting(Argument::name).containsExactly("out");
        assertThat(schema.results()).extracting(Schema.Result::name).containsExactly("views", "");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            abs(Tensor self) -> Tensor; FUNCTIONAL
            __and__(Tensor self) -> Tensor; FUNCTIONAL
            abs_(Tensor(a!) self) -> Tensor(a!); IN_PLACE
            __iand__(Tensor(a!) self) -> Tensor(a!); IN_PLACE
            abs.out(Tensor self, *, Tensor(a!) out) -> Tensor(a!); OUT
            norm(Tensor input, Tensor(a!) mean) -> Tensor; MUTABLE
            """)
    void knowsItsKind(String schema, Schema.Kind kind) {
        assertThat(Schema.parse(schema).kind()).isEqualTo(kind);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            f(Tensor a,Tensor b) -> (); expected ', ' or ')' at column 11
            f(Tensor) -> (); expected ' ' at column 9
            f(*, int a, *, int b) -> (); a type at column 13
            f(int[0] a) -> (); a list size above zero at column 7
            f(int a=) -> (); a default value at column 9
            f() -> (Tensor); only several results take parentheses
            f(); expected ' -> ' at column 4
            """)
    void saysWhereTextStopsBeingASchema(String text, String expected) {
        assertThatThrownBy(() -> Schema.parse(text))
                .isInstanceOf(OpcompatException.class)
                .hasMessageContaining(expected);
    }

    @Property(seed = "7", tries = 2000)
    void anEditedSchemaIsRefusedOrPrintsBackUnchanged(
            @ForAll @IntRange(max = 110) int at,
            @ForAll @IntRange(max = 3) int removed,
            @ForAll @Chars({' ', ',', '(', ')', '[', ']', '?', '*', '!', '=', '\'', '\\', '.', '0', 'a'}) char added) {
        String edited = BUSY.substring(0, at) + added + BUSY.substring(at + removed);
        try {
            assertThat(Schema.parse(edited)).hasToString(edited);
        } catch (OpcompatException e) {
            assertThat(e).hasMessageContaining("at column");
        }
    }
}
