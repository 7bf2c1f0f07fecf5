package dev.contend.cli;

import dev.contend.harness.measure.os.Commands;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** A repository whose "build" copies compiled benchmarks, and adds the scores that the commit declares for them. */
record DeclaredProject(Path root) {
    static Path compile(Path folder) throws IOException {
        return UserCode.pack(
                UserCode.benchmarks("Declared", UnaryOperator.identity(), folder), folder.resolve("Declared.jar"));
    }

    static DeclaredProject create(Path root, Path compiled) throws IOException {
        var project = new DeclaredProject(Files.createDirectory(root));
        Files.writeString(
                root.resolve("contend.toml"), """
                build = '''! grep -q unbuildable nanos && cp '%s' b-1.jar && '%s/bin/jar' --update --file b-1.jar nanos'''
                jar = 'b-*.jar'
                classpath = '%s'
                turn = '1ms'
                explain = false
                """.formatted(compiled, System.getProperty("java.home"), UserCode.JMH));
        project.git("init", "--initial-branch=main");
        project.git("config", "user.name", "Test");
        project.git("config", "user.email", "test@example.invalid");
        project.git("config", "commit.gpgsign", "false");
        project.declare("small=100\nlarge=100");
        project.commit("Declare");
        return project;
    }

    void declare(String scores) throws IOException {
        Files.writeString(root.resolve("nanos"), scores);
    }

    /** Returns the hash. */
    String commit(String message) {
        git("add", "nanos", "contend.toml");
        git("commit", "--allow-empty", "-m", message);
        return git("rev-parse", "HEAD");
    }

    String git(String... arguments) {
        return Commands.output(Stream.concat(Stream.of("git", "-C", root.toString()), Stream.of(arguments))
                        .toArray(String[]::new))
                .orElseThrow();
    }
}
