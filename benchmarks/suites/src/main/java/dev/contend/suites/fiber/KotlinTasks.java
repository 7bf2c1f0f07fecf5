package dev.contend.suites.fiber;

import dev.contend.kotlin.OneThread;

/** Kotlin's coroutines. Their loops are inherited, since only Kotlin can suspend. */
final class KotlinTasks extends OneThread implements Tasks {}
