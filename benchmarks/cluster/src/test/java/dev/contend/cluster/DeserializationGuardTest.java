package dev.contend.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jgroups.BytesMessage;
import org.jgroups.CompositeMessage;
import org.jgroups.Message;
import org.jgroups.MessageFactory;
import org.jgroups.ObjectMessage;
import org.jgroups.conf.ClassConfigurator;
import org.jgroups.util.ByteArrayDataInputStream;
import org.jgroups.util.ByteArrayDataOutputStream;
import org.jgroups.util.SeqnoList;
import org.jgroups.util.SizeStreamable;
import org.jgroups.util.Util;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DeserializationGuardTest {
    private static final AtomicInteger READS = new AtomicInteger();

    /** Stands for any class that a sender might name. */
    public static final class Named implements SizeStreamable {
        @Override
        public int serializedSize() {
            return 0;
        }

        @Override
        public void writeTo(DataOutput out) {}

        @Override
        public void readFrom(DataInput in) {
            READS.incrementAndGet();
        }
    }

    @BeforeAll
    static void lockDown() {
        DeserializationGuard.apply();
    }

    private static Message read(Message sent, Message blank) throws IOException, ClassNotFoundException {
        var out = new ByteArrayDataOutputStream(256);
        sent.writeTo(out);
        blank.readFrom(new ByteArrayDataInputStream(out.buffer(), 0, out.position()));
        return blank;
    }

    private static Message received(Message sent) throws IOException, ClassNotFoundException {
        return read(sent, MessageFactory.create(sent.getType()));
    }

    @Test
    void aClassThatAMessageNamesIsNotLoadedAsJGroupsItselfWould() throws Exception {
        var naming = new ObjectMessage(null, new Named());
        assertThatThrownBy(() -> received(naming)).isInstanceOf(IllegalArgumentException.class);
        assertThat(READS).hasValue(0);

        read(naming, new ObjectMessage());
        assertThat(READS).hasValue(1);
    }

    @Test
    void nothingIsDeserialised() throws IOException {
        var list = new ArrayList<>(List.of(1));
        assertThatThrownBy(() -> received(new BytesMessage(null, list))).hasMessage("not a few plain bytes");
        assertThatThrownBy(() -> received(new ObjectMessage(null, list))).isInstanceOf(IllegalArgumentException.class);
        assertThatThrownBy(() -> received(new CompositeMessage())).hasMessageContaining("no creator");
        byte[] serialised = Util.objectToByteBuffer(list);
        assertThatThrownBy(() -> Util.objectFromByteBuffer(serialised)).hasMessageContaining("REJECTED");
    }

    /** MethodCall, ObjectWrapperSerializable, AuthHeader. */
    @ParameterizedTest
    @ValueSource(shorts = {18, 20, 66})
    void classesThatReadOtherClassesAreUnknown(short number) {
        assertThatThrownBy(() -> ClassConfigurator.create(number)).isInstanceOf(ClassNotFoundException.class);
    }

    @Test
    void aRequestForRetransmissionStillArrives() throws Exception {
        SeqnoList missing =
                received(new ObjectMessage(null, new SeqnoList(8, 1).add(3))).getObject();
        assertThat(missing).containsExactly(3L);
    }
}
