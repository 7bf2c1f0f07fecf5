package dev.contend.suites.distributed;

/** One value of a secondary metric. */
record Figure(String metric, double value, String unit) {}
