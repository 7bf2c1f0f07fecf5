package dev.contend.cli;

import dev.contend.cli.common.Terminal;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.AutoComplete;

/** A step of the build: writes the archive's completion for bash and zsh. picocli's own tool would miss the subcommands. */
final class CompletionScript {
    private CompletionScript() {}

    public static void main(String[] args) throws IOException {
        var nowhere = new PrintWriter(Writer.nullWriter());
        var contend = new Contend(new Terminal(nowhere, nowhere, false));
        Files.writeString(Path.of(args[0]), AutoComplete.bash("contend", contend.commandLine()));
    }
}
