/** Concurrency primitives that need nothing but the JDK at run time. */
module dev.contend {
    requires static org.jspecify;

    exports dev.contend.channel;
    exports dev.contend.fiber;
    exports dev.contend.ipc;
    exports dev.contend.network;
    exports dev.contend.parallel;
    exports dev.contend.process;
    exports dev.contend.protocol;
    exports dev.contend.protocol.deadlock;
    exports dev.contend.protocol.election;
    exports dev.contend.protocol.mutex;
    exports dev.contend.simulation;
    exports dev.contend.simulation.deadlock;
    exports dev.contend.simulation.election;
    exports dev.contend.simulation.mutex;
    exports dev.contend.simulation.search;
    exports dev.contend.simulation.user;
    exports dev.contend.sync;
}
