package dev.contend.suites.worker;

import org.openjdk.jmh.annotations.Fork;

/**
 * Gives every suite's forks the same JVM. The heap is small so that a dozen contenders fit in memory together, and starts smaller so that a fork has soon touched all that it needs. The
 * last flag lets a fiber group have a carrier of its own.
 */
@Fork(jvmArgs = {"-Xms32m", "-Xmx512m", "--add-opens=java.base/java.lang=ALL-UNNAMED"})
public abstract class SuiteBenchmark {}
