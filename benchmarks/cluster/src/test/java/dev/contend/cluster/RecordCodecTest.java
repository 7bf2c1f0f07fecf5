package dev.contend.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.contend.protocol.Message;
import dev.contend.protocol.deadlock.DeadlockCommand;
import dev.contend.protocol.deadlock.Resource;
import dev.contend.protocol.deadlock.Transaction;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RecordCodecTest {
    private static final NodeRequest TAKE = new NodeRequest.Tell(
            new DeadlockCommand.Take(new Transaction(1, 2, 3), List.of(new Resource("größe", 2), new Resource("", 1))));

    @Test
    void aFrameComesBackEqual() throws ProtocolException {
        assertThat(RecordCodec.decode(NodeRequest.class, ByteBuffer.wrap(RecordCodec.encode(NodeRequest.class, TAKE))))
                .isEqualTo(TAKE);
    }

    @Test
    void onlyListedTypesAreWritten() {
        record Foreign() implements Message {}
        assertThatThrownBy(() -> RecordCodec.encode(Message.class, new Foreign()))
                .hasMessageContaining("cannot travel");
    }

    @Test
    void aListedTypeIsNotReadInThePlaceOfAnother() {
        var reply = ByteBuffer.wrap(RecordCodec.encode(NodeReply.class, new NodeReply.Pong()));
        assertThatThrownBy(() -> RecordCodec.decode(NodeRequest.class, reply)).isInstanceOf(ProtocolException.class);
    }

    @Test
    void aFrameOfAnyOtherLengthIsMalformed() {
        byte[] whole = RecordCodec.encode(NodeRequest.class, TAKE);
        IntStream.rangeClosed(0, whole.length + 1)
                .filter(length -> length != whole.length)
                .forEach(length -> assertThatThrownBy(() ->
                                RecordCodec.decode(NodeRequest.class, ByteBuffer.wrap(Arrays.copyOf(whole, length))))
                        .isInstanceOf(ProtocolException.class));
    }

    @Test
    void damageGivesAnOrderOrAProtocolErrorAndNothingElse() {
        var random = new SplittableRandom(1);
        int refused = 0;
        for (int trial = 0; trial < 3000; trial++) {
            byte[] bytes = RecordCodec.encode(NodeRequest.class, TAKE);
            bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();
            try {
                assertThat(RecordCodec.decode(NodeRequest.class, ByteBuffer.wrap(bytes)))
                        .isNotNull();
            } catch (ProtocolException _) {
                refused++;
            }
        }
        assertThat(refused).isBetween(1, 2999);
    }
}
