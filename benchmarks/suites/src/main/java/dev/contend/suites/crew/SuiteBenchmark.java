package dev.contend.suites.crew;

import org.openjdk.jmh.annotations.Fork;

/**
 * Gives every suite's forks the same JVM. The heap is small so that a dozen contenders fit in memory together. The
 * second flag keeps G1 on one core, where the JVM would switch collectors and {@code --cores} would change two things.
 * The third lets a fiber group have a carrier of its own.
 */
@Fork(jvmArgs = {"-Xmx512m", "-XX:+AlwaysActAsServerClassMachine", "--add-opens=java.base/java.lang=ALL-UNNAMED"})
public abstract class SuiteBenchmark {}
