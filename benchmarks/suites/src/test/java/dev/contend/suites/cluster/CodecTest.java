package dev.contend.suites.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.contend.protocol.Message;
import dev.contend.protocol.deadlock.Command;
import dev.contend.protocol.deadlock.Resource;
import dev.contend.protocol.deadlock.Transaction;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CodecTest {
    private static final Order TAKE = new Order.Tell(
            new Command.Take(new Transaction(1, 2, 3), List.of(new Resource("größe", 2), new Resource("", 1))));

    @Test
    void aFrameComesBackEqual() throws ProtocolException {
        assertThat(Codec.decode(Order.class, ByteBuffer.wrap(Codec.encode(Order.class, TAKE))))
                .isEqualTo(TAKE);
    }

    @Test
    void onlyListedTypesAreWritten() {
        record Foreign() implements Message {}
        assertThatThrownBy(() -> Codec.encode(Message.class, new Foreign())).hasMessageContaining("not a built-in");
    }

    @Test
    void aListedTypeIsNotReadInThePlaceOfAnother() {
        var reply = ByteBuffer.wrap(Codec.encode(Reply.class, new Reply.Pong()));
        assertThatThrownBy(() -> Codec.decode(Order.class, reply)).isInstanceOf(ProtocolException.class);
    }

    @Test
    void aFrameOfAnyOtherLengthIsMalformed() {
        byte[] whole = Codec.encode(Order.class, TAKE);
        IntStream.rangeClosed(0, whole.length + 1)
                .filter(length -> length != whole.length)
                .forEach(length -> assertThatThrownBy(
                                () -> Codec.decode(Order.class, ByteBuffer.wrap(Arrays.copyOf(whole, length))))
                        .isInstanceOf(ProtocolException.class));
    }

    @Test
    void damageGivesAnOrderOrAProtocolErrorAndNothingElse() {
        var random = new SplittableRandom(1);
        int refused = 0;
        for (int trial = 0; trial < 3000; trial++) {
            byte[] bytes = Codec.encode(Order.class, TAKE);
            bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();
            try {
                assertThat(Codec.decode(Order.class, ByteBuffer.wrap(bytes))).isNotNull();
            } catch (ProtocolException _) {
                refused++;
            }
        }
        assertThat(refused).isBetween(1, 2999);
    }
}
