package dev.contend.process;

import static org.assertj.core.api.Assertions.assertThat;

import dev.contend.fiber.Scheduler;
import dev.contend.sync.Event;
import dev.contend.testing.OneCarrierJvm;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Properties;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What needs a JVM of its own: its exit, its default handler, one carrier, and a closed {@code java.lang}. */
class UnjoinedTest {
    @Test
    @Timeout(110)
    void failuresThatNobodyJoinsAreReportedAndTheBatonNeedsNoFlag(@TempDir Path folder) throws Exception {
        Properties seen = OneCarrierJvm.run(Program.class, 1, folder.resolve("output"));
        assertThat(seen)
                .containsEntry("soon", "reported")
                .containsEntry("atExit", "reported")
                .doesNotContainKey("joined");
        assertThat(seen).containsEntry("best", "baton").containsEntry("members", "100000");
        assertThat(seen.getProperty("refusal")).contains("--add-opens java.base/java.lang=ALL-UNNAMED");
    }

    static final class Program {
        private Program() {}

        private static Fork failing(String message) {
            return Fork.start(_ -> {
                throw new IllegalStateException(message);
            });
        }

        public static void main(String[] arguments) throws Exception {
            Event reported = Event.oneShot();
            Thread.setDefaultUncaughtExceptionHandler((_, failure) -> {
                System.out.println(failure.getMessage() + "=reported");
                reported.set();
                if ("atExit".equals(failure.getMessage())) {
                    System.exit(0);
                }
            });
            try {
                failing("joined").join();
            } catch (IllegalStateException _) {
                failing("soon");
            }
            int[] members = {0};
            Par.replicate(Execution.FIBERS, 100_000, _ -> members[0]++);
            System.out.println("members=" + members[0]);
            System.out.println("best=" + Scheduler.best());
            try {
                Scheduler.ownCarrier();
            } catch (UnsupportedOperationException e) {
                System.out.println("refusal=" + e.getMessage());
            }
            AtomicBoolean slept = new AtomicBoolean();
            Par.replicate(Execution.FIBERS, 3, pid -> {
                if (pid == 0) {
                    Self.sleep(Duration.ofMillis(20));
                    slept.set(true);
                }
                while (!slept.get()) {
                    Self.yield();
                }
            });
            reported.await();
            Fork last = failing("atExit");
            while (last.member(0).state() != State.END) {
                Thread.sleep(1);
            }
            System.exit(0);
        }
    }
}
