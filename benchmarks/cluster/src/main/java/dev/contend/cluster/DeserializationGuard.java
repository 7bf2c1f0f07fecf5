package dev.contend.cluster;

import java.io.DataInput;
import java.io.IOException;
import java.net.ProtocolException;
import java.util.Arrays;
import org.jgroups.BytesMessage;
import org.jgroups.EmptyMessage;
import org.jgroups.Global;
import org.jgroups.Message;
import org.jgroups.MessageFactory;
import org.jgroups.ObjectMessage;
import org.jgroups.conf.ClassConfigurator;
import org.jgroups.protocols.AuthHeader;
import org.jgroups.util.SizeStreamable;

/**
 * Keeps JGroups from loading a class or deserialising an object at a sender's wish. As it comes, it does so whatever the
 * stack: an {@code ObjectMessage} and some headers name their own class, and the retransmission protocols call {@code
 * getObject} on any message, which deserialises one that is flagged for it.
 */
final class DeserializationGuard {
    private static final String RESOURCES = "dev/contend/cluster/";

    static {
        // Garbage would fill the log, and the fork reports every failure that matters.
        System.setProperty(Global.USE_NOOP_LOGGER, "true");
        System.setProperty(Global.MAGIC_NUMBER_FILE, RESOURCES + "jgroups-classes.xml");
        System.setProperty(Global.PROTOCOL_ID_FILE, RESOURCES + "jgroups-protocols.xml");
        System.setProperty(Global.DESERIALIZATION_FILTER, "!*");
        Kinds.restrict();
    }

    private DeserializationGuard() {}

    /** Must come before any other use of JGroups in this JVM, and throws if it did not. */
    static void apply() {
        if (ClassConfigurator.getMagicNumber(AuthHeader.class) != -1) {
            throw new IllegalStateException("JGroups was loaded with its own list of classes");
        }
    }

    /** Only a subclass can replace the kinds of message that JGroups reads. */
    private static final class Kinds extends MessageFactory {
        static void restrict() {
            Arrays.fill(creators, null);
            creators[Message.EMPTY_MSG] = EmptyMessage::new;
            creators[Message.BYTES_MSG] = PlainBytes::new;
            creators[Message.OBJ_MSG] = ListedObject::new;
        }
    }

    private static final class PlainBytes extends BytesMessage {
        @Override
        public void readPayload(DataInput in) throws IOException {
            int size = in.readInt();
            if (size > RecordCodec.MOST_BYTES || isFlagSet(Flag.SERIALIZED)) {
                throw new ProtocolException("not a few plain bytes");
            }
            if (size >= 0) {
                byte[] bytes = new byte[size];
                in.readFully(bytes);
                setArray(bytes, 0, size);
            }
        }
    }

    /** Digests and lists of missing messages travel so. The number that announces a class name is not in the list. */
    private static final class ListedObject extends ObjectMessage {
        @Override
        public void readPayload(DataInput in) throws IOException, ClassNotFoundException {
            if (in.readBoolean()) {
                SizeStreamable listed = ClassConfigurator.create(in.readShort());
                listed.readFrom(in);
                obj = listed;
            }
        }
    }
}
