package dev.contend.harness.page;

/** One line of a report's environment, such as the processor's name. */
public record Fact(String name, String value) {}
