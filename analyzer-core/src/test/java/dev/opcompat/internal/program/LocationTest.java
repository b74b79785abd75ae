package dev.opcompat.internal.program;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opcompat.report.SourceLine;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LocationTest {
    @Test
    void theUsersLineIsTheInnermostOutsidePyTorch() {
        Location location = new Location("", """
                File "train.py", line 3, in main
                    model(x)
                  File "C:\\me\\torch\\model.py", line 12, in forward
                    return self.fc(x)
                           ^^^^^^^^^^
                  File "<eval_with_key>.4", line 9, in forward
                  File "/env/site-packages/torch/nn/modules/linear.py", line 125, in forward
                    return F.linear(input)
                  File "/src/pytorch/torch/_ops.py", line 1, in __call__
                """);

        assertThat(location.source()).isEqualTo(new SourceLine("C:/me/torch/model.py", 12, "return self.fc(x)"));
        assertThat(Location.UNKNOWN.source()).isNull();
    }

    @Test
    void aCallInALibraryAlsoHasTheUsersOwnInnermostFrame() {
        String mine = "File \"app/net.py\", line 7, in forward\n    return self.bert(ids)\n";
        Location inLibrary = new Location("", mine + """
                  File "/env/site-packages/torch/nn/modules/module.py", line 1, in _call_impl
                  File "/env/site-packages/transformers/modeling_bert.py", line 665, in forward
                """);

        assertThat(inLibrary.source()).extracting(SourceLine::line).isEqualTo(665);
        assertThat(inLibrary.caller()).isEqualTo(new SourceLine("app/net.py", 7, "return self.bert(ids)"));
        assertThat(new Location("", mine).caller()).isNull();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            L__self__,,Net;L__self__fc,fc,Linear | fc
            L__self__,,Net | ''
            k,layers.slice(None, 2, None).0,Block | layers.slice(None, 2, None).0
            L__self__a,b,a,b,Linear | a,b
            '' | ''
            """)
    void theModuleIsTheInnermost(String stack, String module) {
        assertThat(new Location(stack, "").module()).isEqualTo(module);
    }
}
