package dev.contend.harness.report.text;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FiguresTest {
    @ParameterizedTest
    @CsvSource({
        "0,0",
        "1,1.00",
        "12.345,12.3",
        "99.96,100",
        "12345,12300",
        "-0.5,-0.500",
        "0.00012345,0.000123",
        "1.234e-9,1.23e-9",
        "999999,1.00e6",
        "2e10,2.00e10",
        "NaN,NaN"
    })
    void keepsThreeSignificantDigits(double value, String text) {
        assertThat(Figures.number(value)).isEqualTo(text);
    }

    @ParameterizedTest
    @CsvSource({"0.25,0.250 ns", "999,999 ns", "999.6,1.00 us", "2500000,2.50 ms", "4e12,4000 s"})
    void scalesTimes(double nanos, String text) {
        assertThat(Figures.nanos(nanos)).isEqualTo(text);
    }
}
