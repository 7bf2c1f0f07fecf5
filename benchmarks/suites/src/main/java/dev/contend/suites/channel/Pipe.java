package dev.contend.suites.channel;

/** A channel that blocks its thread. */
interface Pipe extends SendPort, ReceivePort {}
