package dev.contend.kotlin

import java.util.function.BooleanSupplier
import java.util.function.IntConsumer
import java.util.function.IntPredicate
import kotlinx.coroutines.Job
import kotlinx.coroutines.coroutineScope
import kotlinx.coroutines.launch
import kotlinx.coroutines.runBlocking
import kotlinx.coroutines.yield

/**
 * The loops of the fiber suite, as coroutines in the event loop of the caller's thread. Like a group of fibers they run one
 * at a time, and no switch wakes a thread.
 */
open class OneThread {
    fun takeTurns(tasks: Int, goesOn: IntPredicate) {
        runBlocking { repeat(tasks) { task -> launch { while (goesOn.test(task)) yield() } } }
    }

    fun create(tasks: Int, body: IntConsumer, again: BooleanSupplier) {
        runBlocking {
            while (again.asBoolean) {
                coroutineScope { repeat(tasks) { task -> launch { body.accept(task) } } }
            }
        }
    }

    fun park(tasks: Int, arrive: Runnable, mayOpen: BooleanSupplier, leave: IntConsumer, again: BooleanSupplier) {
        runBlocking {
            while (again.asBoolean) {
                val gate = Job()
                coroutineScope {
                    repeat(tasks) { task ->
                        launch {
                            arrive.run()
                            gate.join()
                            leave.accept(task)
                        }
                    }
                    while (!mayOpen.asBoolean) yield()
                    gate.complete()
                }
            }
        }
    }
}
