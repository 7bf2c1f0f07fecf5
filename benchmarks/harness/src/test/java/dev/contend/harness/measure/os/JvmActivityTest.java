package dev.contend.harness.measure.os;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JvmActivityTest {
    @ParameterizedTest
    @CsvSource({"C2 CompilerThre, true", "C1 Comp..hread0, true", "com.acme.Compil, false", "GC Thread#0, false"})
    void compilerThreadsAreKnownHoweverTheirNamesAreShortened(String name, boolean compiler) {
        assertThat(JvmActivity.isCompiler(name)).isEqualTo(compiler);
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void thisJvmHasCompiledAndTakenPages() {
        JvmActivity.Totals totals = new JvmActivity().read(List.of(ProcessHandle.current()));

        assertThat(totals.compilingNanos()).isPositive();
        assertThat(totals.peakResidentBytes()).isPositive();
    }
}
