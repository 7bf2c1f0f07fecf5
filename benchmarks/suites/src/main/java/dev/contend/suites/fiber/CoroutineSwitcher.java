package dev.contend.suites.fiber;

import dev.contend.fiber.Coroutine;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Our coroutines. The first task resumes each of the others in turn, so a resume and its yield are two switches. */
record CoroutineSwitcher(StackfulTasks<?> caller) implements Switcher {
    @Override
    public void takeTurns(int tasks, IntPredicate goesOn) throws InterruptedException {
        caller.runParent(() -> {
            var coroutines = IntStream.range(1, tasks)
                    .mapToObj(task -> coroutine(task, goesOn))
                    .toList();
            int next = 0;
            while (goesOn.test(0) && coroutines.get(next).resume(true)) {
                next = next + 1 == coroutines.size() ? 0 : next + 1;
            }
            coroutines.forEach(Coroutine::close);
        });
    }

    /** It answers whether it can be resumed again. */
    private static Coroutine<Boolean, Boolean> coroutine(int task, IntPredicate goesOn) {
        return Coroutine.of((self, _) -> {
            while (goesOn.test(task)) {
                self.yield(true);
            }
            return false;
        });
    }
}
