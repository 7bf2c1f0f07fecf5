package dev.contend.ipc;

import static dev.contend.ipc.Fixtures.hasEnded;
import static dev.contend.ipc.Fixtures.jvm;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.contend.channel.ChannelClosedException;
import dev.contend.process.Execution;
import dev.contend.process.Fork;
import dev.contend.process.Par;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JvmTest {
    @AfterEach
    void leavesNoFile() throws IOException {
        assertThat(Fixtures.ownFiles()).isEmpty();
    }

    static final class Thrower {
        @SuppressWarnings("DoNotCallSuggester") // Failing is its job.
        void main(String[] arguments) throws IOException {
            throw new IOException(Jvm.pid() + " got " + List.of(arguments), new ArithmeticException("why"));
        }
    }

    @Test
    void aFailureReachesTheJoinerAndAChannelThatWasNeverJoined() {
        try (var channel = IpcChannel.open(Transport.PIPE, Codec.text())) {
            Jvm thrower = jvm(Thrower.class, "@two wörds", "", channel.address());
            assertThatThrownBy(() -> Par.run(Execution.FIBERS, pid -> {}, thrower))
                    .isInstanceOfSatisfying(
                            JvmFailedException.class,
                            failure -> assertThat(failure.exitStatus()).isEqualTo(1))
                    .hasMessageContainingAll(
                            "failed with java.io.IOException: 1 got [@two wörds, , /",
                            "Thrower.main(",
                            "Caused by: java.lang.ArithmeticException: why");
            assertThatThrownBy(channel::receive).hasCauseInstanceOf(PeerDiedException.class);
        }
    }

    static final class Quitter {
        static void main() {
            IpcStore.open(System.getProperty("name"), 1);
            System.exit(3);
        }
    }

    @Test
    void otherFailuresSayWhatHappened() {
        assertThatThrownBy(() -> Jvm.of(Quitter.class)
                        .options("-Dname=" + Fixtures.name())
                        .run(0))
                .hasMessageEndingWith("exited with status 3");
        assertThatThrownBy(() -> Jvm.of("no.Such").options(Fixtures.QUICK_START).run(0))
                .hasMessageContaining("ClassNotFoundException: no.Such");
        assertThatThrownBy(() -> jvm(Quitter.class)
                        .options("-XX:+DisplayVMOutputToStderr", "-XX:NoSuchOption")
                        .run(0))
                .hasMessageEndingWith("exited with status 1");
        assertThatThrownBy(() -> MainMethod.invoke(JvmTest.class, new String[0]))
                .hasMessageEndingWith("has no main method");
        assertThatThrownBy(Jvm::pid).isInstanceOf(IllegalStateException.class);
    }

    /** Starts a process that ignores polite requests, says both ids, and waits. */
    static final class Sleeper {
        static void main(String[] arguments) throws Exception {
            Process grandchild = new ProcessBuilder("sh", "-c", "trap '' TERM; echo; exec sleep 600").start();
            grandchild.getInputStream().read();
            try (var channel = IpcChannel.join(arguments[0], Codec.longs())) {
                try {
                    if (arguments.length > 2) {
                        IpcStore.open(ProcessHandle.current().pid() + "-orphan", 1);
                        IO.println(arguments[2]);
                    }
                    channel.send(ProcessHandle.current().pid());
                    channel.send(grandchild.pid());
                    Thread.sleep(Long.MAX_VALUE);
                } catch (InterruptedException e) {
                    while (arguments[1].equals("stubborn")) {
                        LockSupport.park();
                    }
                    channel.send(-1L);
                    throw e;
                }
            }
        }
    }

    @ParameterizedTest
    @CsvSource({"willing, 60000", "stubborn, 100"})
    void cancellingEndsTheChildAndItsDescendants(String mood, long graceMillis) throws InterruptedException {
        try (var channel = IpcChannel.open(Transport.PIPE, Codec.longs())) {
            Fork fork = Fork.start(jvm(Sleeper.class, channel.address(), mood).grace(Duration.ofMillis(graceMillis)));
            long child = channel.receive();
            long grandchild = channel.receive();
            fork.cancel();
            fork.join();

            assertThat(List.of(child, grandchild)).allMatch(Fixtures::hasEnded);
            if (mood.equals("willing")) {
                assertThat(channel).containsExactly(-1L);
            } else {
                assertThatThrownBy(channel::receive).hasCauseInstanceOf(PeerDiedException.class);
            }
        }
    }

    /** Waits to be cancelled. Given a channel, it says that it has begun, and fails in the end. */
    static final class Sorry {
        static void main(String[] arguments) throws InterruptedException {
            if (arguments.length == 0) {
                Thread.sleep(Long.MAX_VALUE);
            }
            try (var channel = IpcChannel.join(arguments[0], Codec.longs())) {
                channel.send(0L);
                Thread.sleep(Long.MAX_VALUE);
            } catch (InterruptedException _) {
                switch (arguments[1]) {
                    case "exit" -> System.exit(3);
                    case "cut off" -> throw new ChannelClosedException(null);
                    default -> throw new ArithmeticException(ask(arguments[1]));
                }
            }
        }

        private static String ask(String className) {
            try {
                return Thread.currentThread()
                        .getContextClassLoader()
                        .loadClass(className)
                        .getName();
            } catch (ClassNotFoundException e) {
                return "no class: " + e.getCause();
            }
        }
    }

    /** A missing class with no cause is the parent's answer, so the parent still hands out classes. */
    @ParameterizedTest
    @CsvSource({"exit, exited with status 3", "no.Such, ArithmeticException: no class: null", "cut off,"})
    void aCancelledChildIsStillHeard(String how, String failure) throws InterruptedException {
        try (var channel = IpcChannel.open(Transport.UNIX_SOCKET, Codec.longs())) {
            Fork fork = Fork.start(jvm(Sorry.class, channel.address(), how).grace(Fixtures.LONG));
            channel.receive();
            fork.cancel();
            if (failure == null) {
                fork.join();
            } else {
                assertThatThrownBy(fork::join)
                        .isInstanceOf(JvmFailedException.class)
                        .hasMessageContaining(failure);
            }
        }
    }

    @Test
    void aChildCancelledWhileItStartsEndsToo() throws InterruptedException {
        Set<ProcessHandle> before = ProcessHandle.current().children().collect(Collectors.toSet());
        Fork fork = Fork.start(jvm(Sorry.class));
        Fixtures.eventually(
                "it starts", () -> !ProcessHandle.current().children().allMatch(before::contains));
        fork.cancel();
        fork.join();
        assertThat(ProcessHandle.current().children()).isSubsetOf(before);
    }

    static final class Middle {
        static void main(String[] arguments) throws InterruptedException {
            IpcChannel.open(Transport.SHARED_MEMORY, Codec.text());
            Par.run(jvm(Sleeper.class, arguments[0], "stubborn", "noise")
                    .options("-Xlog:gc")
                    .grace(Duration.ofMillis(100)));
        }
    }

    @Test
    void anOrphanEndsAndClearsItsParentsFilesAndPrintingHarmsNoPipe(@TempDir Path folder) throws Exception {
        try (var channel = IpcChannel.open(Transport.PIPE, Codec.longs())) {
            Path output = folder.resolve("output");
            Process middle = new ProcessBuilder(
                            Path.of(System.getProperty("java.home"), "bin", "java")
                                    .toString(),
                            "-XX:TieredStopAtLevel=1",
                            "-XX:+PerfDisableSharedMem",
                            "-cp",
                            System.getProperty("java.class.path"),
                            Middle.class.getName(),
                            channel.address())
                    .redirectErrorStream(true)
                    .redirectOutput(output.toFile())
                    .start();
            long child;
            long grandchild;
            try {
                child = channel.receive();
                grandchild = channel.receive();
                assertThat(Fixtures.filesOf(middle.pid())).isNotEmpty();
                assertThat(hasEnded(child)).isFalse();
            } finally {
                middle.destroyForcibly().waitFor();
            }
            Fixtures.eventually("the orphans end", () -> hasEnded(child) && hasEnded(grandchild));
            assertThat(Fixtures.filesOf(middle.pid())).isEmpty();
            assertThat(Fixtures.filesOf(child)).isEmpty();
            assertThat(Files.readString(output)).contains("noise", "[gc]");
        }
    }
}
