package dev.contend.harness.model.input;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PrivacyTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "-javaagent:/home/ann/tools/agent.jar=x | -javaagent:agent.jar=x",
                "-Ddata=/home/ann/my data/big.bin | -Ddata=big.bin",
                "-Dpath=/a/b.jar:/c/d.jar | -Dpath=b.jar:d.jar",
                "threw java.io.IOException: /tmp/x/y (No such file) | threw java.io.IOException: y (No such file)",
                "-Ddata=C:\\Users\\ann\\big.bin | -Ddata=big.bin",
                "file:///home/ann/a.txt | a.txt",
                "failures/a.txt | failures/a.txt",
                "threw java.lang.ArithmeticException: / by zero | threw java.lang.ArithmeticException: / by zero"
            })
    void absolutePathsLoseTheirFolders(String text, String published) {
        assertThat(Privacy.withoutPaths(text)).isEqualTo(published);
    }
}
