package dev.contend.parallel;

/** What an {@link Expression} can do with two elements. */
enum Operator {
    PLUS,
    MINUS,
    TIMES,
    DIVIDED_BY
}
