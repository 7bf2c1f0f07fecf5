/** Concurrency primitives that need nothing but the JDK at run time. */
module dev.contend {
    requires static org.jspecify;

    exports dev.contend.channel;
    exports dev.contend.fiber;
    exports dev.contend.ipc;
    exports dev.contend.network;
    exports dev.contend.parallel;
    exports dev.contend.process;
    exports dev.contend.sync;
}
