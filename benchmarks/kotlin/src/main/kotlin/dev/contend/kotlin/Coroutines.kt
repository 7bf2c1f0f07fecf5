package dev.contend.kotlin

import java.util.concurrent.CompletableFuture
import java.util.concurrent.CompletionStage
import java.util.function.Predicate
import java.util.function.ToIntFunction
import kotlinx.coroutines.CoroutineScope
import kotlinx.coroutines.Dispatchers
import kotlinx.coroutines.ExperimentalCoroutinesApi
import kotlinx.coroutines.channels.Channel
import kotlinx.coroutines.future.await
import kotlinx.coroutines.future.future
import kotlinx.coroutines.launch
import kotlinx.coroutines.runBlocking
import kotlinx.coroutines.selects.SelectBuilder
import kotlinx.coroutines.selects.onTimeout
import kotlinx.coroutines.selects.select
import kotlinx.coroutines.selects.selectUnbiased

/**
 * The loops of the channel suites' workers, as coroutines. Only what must suspend is here: the Java side makes, counts and
 * checks the elements.
 */
class Coroutines<T : Any>(private val unbiased: Boolean, private val end: T) {
    interface Source<T : Any> {
        /** Null at the end. */
        fun next(): T?

        /** What to wait for before the next element, which is seldom anything. */
        fun overdue(): CompletionStage<*>?
    }

    private val workers = mutableListOf<suspend () -> Unit>()

    fun bounded(capacity: Int): Channel<T> = Channel(capacity)

    fun unbounded(): Channel<T> = Channel(Channel.UNLIMITED)

    fun send(source: Source<T>, output: Channel<T>) {
        workers += {
            while (true) {
                output.send(source.next() ?: break)
                source.overdue()?.await()
            }
        }
    }

    fun relay(input: Channel<T>, goesOn: Predicate<T>, output: Channel<T>) {
        workers += {
            do {
                val element = input.receive()
                val more = goesOn.test(element)
                output.send(element)
            } while (more)
        }
    }

    fun receive(input: Channel<T>, goesOn: Predicate<T>) {
        workers += {
            do {
                val element = input.receive()
            } while (goesOn.test(element))
        }
    }

    fun request(source: Source<T>, output: Channel<T>, input: Channel<T>, receiver: Predicate<T>) {
        workers += {
            do {
                val element = source.next()!!
                output.send(element)
            } while (element !== end && receiver.test(input.receive()))
        }
    }

    fun serve(input: Channel<T>, goesOn: Predicate<T>, outputs: List<Channel<T>>, senderOf: ToIntFunction<T>) {
        workers += {
            var element = input.receive()
            while (goesOn.test(element)) {
                if (element !== end) outputs[senderOf.applyAsInt(element)].send(element)
                element = input.receive()
            }
        }
    }

    @OptIn(ExperimentalCoroutinesApi::class)
    fun gatherWithin(inputs: List<Channel<T>>, millis: Long, goesOn: Predicate<T>) {
        workers += {
            do {
                val element =
                    choose<T?> {
                        for (branch in inputs.indices) inputs[branch].onReceive { it }
                        onTimeout(millis) { null }
                    }
            } while (element == null || goesOn.test(element))
        }
    }

    fun scatter(source: Source<T>, outputs: List<Channel<T>>) {
        workers += {
            var element = source.next()!!
            while (element !== end) {
                val offered = element
                choose<Unit> { for (branch in outputs.indices) outputs[branch].onSend(offered) {} }
                source.overdue()?.await()
                element = source.next()!!
            }
            for (output in outputs) output.send(end)
        }
    }

    fun gather(inputs: List<Channel<T>>, goesOn: Predicate<T>) {
        workers += {
            do {
                val element = selectFrom(inputs)
            } while (goesOn.test(element))
        }
    }

    fun refill(
        sources: List<Source<T>>,
        branches: List<Channel<T>>,
        branchOf: ToIntFunction<T>,
        goesOn: Predicate<T>,
    ) {
        workers += {
            for (branch in branches.indices) {
                branches[branch].send(sources[branch].next()!!)
            }
            do {
                val element = selectFrom(branches)
                val branch = branchOf.applyAsInt(element)
                sources[branch].next()?.let { branches[branch].send(it) }
            } while (goesOn.test(element))
        }
    }

    /** On the default dispatcher. The result completes when all have ended. A failure of one cancels the others. */
    fun start(): CompletableFuture<*> =
        CoroutineScope(Dispatchers.Default).future { workers.forEach { worker -> launch { worker() } } }

    /** In an event loop on the caller's thread, until all have ended. */
    fun runHere(underWay: Runnable) {
        runBlocking {
            workers.forEach { worker -> launch { worker() } }
            launch { underWay.run() }
        }
    }

    /** Inline, as it would be if it were written in the loop: a call that may suspend allocates a frame. */
    @Suppress("NOTHING_TO_INLINE")
    private suspend inline fun selectFrom(inputs: List<Channel<T>>): T =
        choose { for (branch in inputs.indices) inputs[branch].onReceive { it } }

    private suspend inline fun <R> choose(crossinline clauses: SelectBuilder<R>.() -> Unit): R =
        if (unbiased) selectUnbiased(clauses) else select(clauses)
}
