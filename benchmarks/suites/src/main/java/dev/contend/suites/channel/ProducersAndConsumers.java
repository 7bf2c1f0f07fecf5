package dev.contend.suites.channel;

import dev.contend.agent.SelfTimed;
import dev.contend.suites.worker.ThreadKind;
import dev.contend.suites.worker.Work;
import java.util.function.Consumer;
import org.HdrHistogram.Histogram;

/** The workload {@code manyToMany}, for a suite whose contenders are the parts that a buffer is built from. */
public final class ProducersAndConsumers {
    private ProducersAndConsumers() {}

    /** First in, first out. */
    public interface BoundedBuffer {
        void put(Object element) throws InterruptedException;

        Object take() throws InterruptedException;
    }

    /** One verified turn. */
    public static SelfTimed.Report run(
            BoundedBuffer buffer, ThreadKind kind, int workers, Work think, long nanos, Consumer<Histogram> latencies)
            throws InterruptedException {
        var traffic = new Traffic(workers, think, think);
        var network = new ThreadNetwork<>(kind, _ -> new BufferPipe(buffer));
        Topology.MANY_TO_MANY.wire(workers, traffic, network);
        return traffic.run(network, false, nanos, latencies);
    }

    private record BufferPipe(BoundedBuffer buffer) implements Pipe {
        @Override
        public void send(Element message) throws InterruptedException {
            buffer.put(message);
        }

        @Override
        public Element receive() throws InterruptedException {
            return (Element) buffer.take();
        }
    }
}
