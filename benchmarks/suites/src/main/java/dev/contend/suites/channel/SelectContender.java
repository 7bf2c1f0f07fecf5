package dev.contend.suites.channel;

import static java.util.Objects.requireNonNull;

import dev.contend.suites.table.Contender;
import dev.contend.suites.worker.ThreadKind;
import java.time.Duration;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;

/** The selects of the suite, each over its own library's channels. */
@SuppressWarnings("ImmutableEnumChecker") // The factories hold no state.
enum SelectContender implements Contender {
    SELECT("Select.of(branches), which is fair", contend(true)),
    SELECT_PRIORITY("Select.byPriority(branches)", contend(false)),
    JOX(
            "Jox's select, which prefers the first",
            (size, kind) -> new SelectingThreadNetwork<>(kind, _ -> JoxPipe.of(size), new JoxPipe.Selects())),
    JCSP("JCSP's Alternative.fairSelect()", jcsp(true)),
    JCSP_PRIORITY("JCSP's Alternative.priSelect()", jcsp(false)),
    KOTLIN("Kotlin's select, which prefers the first, between coroutines", (size, _) -> new KotlinNetwork(size, false)),
    KOTLIN_UNBIASED("Kotlin's selectUnbiased, between coroutines", (size, _) -> new KotlinNetwork(size, true));

    private final String description;
    private final BiFunction<Capacity, ThreadKind, SelectingNetwork<?>> networks;

    SelectContender(String description, BiFunction<Capacity, ThreadKind, SelectingNetwork<?>> networks) {
        this.description = description;
        this.networks = networks;
    }

    private static BiFunction<Capacity, ThreadKind, SelectingNetwork<?>> contend(boolean fair) {
        return (size, kind) ->
                new SelectingThreadNetwork<>(kind, _ -> ContendPipe.of(size), new ContendPipe.Selects(fair));
    }

    private static BiFunction<Capacity, ThreadKind, SelectingNetwork<?>> jcsp(boolean fair) {
        return (size, kind) ->
                new SelectingThreadNetwork<>(kind, ends -> JcspPipe.of(size, ends), new JcspPipe.Selects(fair));
    }

    static SelectContender labelled(String impl) {
        return Contender.labelled(impl, values()).orElseThrow();
    }

    @Override
    public String description() {
        return description;
    }

    boolean isOurs() {
        return this == SELECT || this == SELECT_PRIORITY;
    }

    /** Its channels can be guards only for their one receiver. */
    boolean isJcsp() {
        return this == JCSP || this == JCSP_PRIORITY;
    }

    boolean runsOnCoroutines() {
        return this == KOTLIN || this == KOTLIN_UNBIASED;
    }

    SelectingNetwork<?> network(Capacity capacity, ThreadKind kind) {
        return networks.apply(capacity, kind);
    }

    /** A network of threads that can select. Each builds its select once, and uses it for the whole turn. */
    private static final class SelectingThreadNetwork<P extends Pipe> extends ThreadNetwork<P>
            implements SelectingNetwork<P> {
        private final Selector<P> selects;

        SelectingThreadNetwork(ThreadKind kind, Function<SharedEnds, P> pipes, Selector<P> selects) {
            super(kind, pipes);
            this.selects = selects;
        }

        @Override
        public void gather(List<P> inputs, Predicate<Element> goesOn) {
            add(() -> drain(selects.receiving(inputs), goesOn));
        }

        @Override
        public void gatherWithin(List<P> inputs, Duration timeout, Predicate<Element> goesOn) {
            add(() -> drain(
                    selects.receivingWithin(inputs, timeout),
                    message -> message == Element.TIMEOUT || goesOn.test(message)));
        }

        @Override
        public void scatter(Sender sender, List<P> outputs) {
            add(() -> {
                SendPort any = selects.sending(outputs);
                feed(
                        sender,
                        message -> {
                            if (message != Element.END) {
                                any.send(message);
                            }
                        },
                        host);
                for (P output : outputs) {
                    output.send(Element.END);
                }
            });
        }

        @Override
        public void refill(List<? extends Sender> senderOfBranch, List<P> branches, Predicate<Element> goesOn) {
            add(() -> {
                for (int branch = 0; branch < branches.size(); branch++) {
                    branches.get(branch)
                            .send(requireNonNull(senderOfBranch.get(branch).next()));
                }
                ReceivePort select = selects.receiving(branches);
                Element message;
                do {
                    message = select.receive();
                    Element next = senderOfBranch.get(message.sender).next();
                    if (next != null) {
                        branches.get(message.sender).send(next);
                    }
                } while (goesOn.test(message));
            });
        }
    }
}
