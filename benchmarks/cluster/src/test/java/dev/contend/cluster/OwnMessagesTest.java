package dev.contend.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.contend.protocol.Message;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OwnMessagesTest {
    private enum Colour {
        RED,
        GREEN
    }

    private record Stamp(double weight, Colour colour) {}

    private record Rich(Map<Integer, Stamp> stamps, Set<Long> seen, List<Boolean> flags) implements Message {}

    private record Chain(List<Chain> rest) implements Message {}

    private record Wrapper(Message inner) implements Message {}

    private record Raw(Object anything) implements Message {}

    @Test
    void whatALayoutAllowsComesBackAsItWas() throws ProtocolException {
        var sent = new Rich(
                Map.of(3, new Stamp(0.5, Colour.GREEN), 4, new Stamp(-1, Colour.RED)),
                Set.of(7L),
                List.of(true, false));
        assertThat(WireTypes.layout(Rich.class)).contains("stamps");
        assertThat(RecordCodec.decode(Rich.class, ByteBuffer.wrap(RecordCodec.encode(Rich.class, sent))))
                .isEqualTo(sent);
    }

    /** A type that contains itself would let a frame use up the stack. */
    @ParameterizedTest
    @ValueSource(classes = {Chain.class, Wrapper.class, Raw.class})
    void aMessageThatCannotTravelIsNamed(Class<?> type) {
        assertThatThrownBy(() -> WireTypes.layout(type)).hasMessageContaining(type.getName() + " cannot travel");
    }
}
