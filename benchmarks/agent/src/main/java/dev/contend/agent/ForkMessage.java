package dev.contend.agent;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the harness and a fork say to each other: a kind, named numbers and lists of text, and nested messages.
 *
 * <p>A fork handles two in every turn. So they live in plain arrays: the JDK's maps, streams and number formats have one
 * type profile for the whole JVM, which our use of them would change for the benchmark.
 */
public final class ForkMessage {
    /** Who says what, in the order of a conversation. */
    public enum Kind {
        /** The catalogue JVM's only message: the JDK, JMH's flags, and a {@link #BENCHMARK} for each benchmark. */
        CATALOG,
        BENCHMARK,
        /** A benchmark's parameter with its values. */
        PARAM,
        /** Harness to fork: what to measure. */
        JOB,
        /** Fork to harness: started, and waiting for the first turn. */
        READY,
        /** Harness to fork: run one iteration. */
        TURN,
        /** Fork to harness: the turn's score, with a {@link #READING} for each secondary metric. */
        ITERATION,
        READING,
        /** Harness to fork: exit, after summing up each selection of measured turns that a {@link #TOTALS} names. */
        FINISH,
        /** Fork to harness: the latencies, and a {@link #TOTALS} with JMH's figures for each selection. */
        FINISHED,
        TOTALS,
        FAILED
    }

    private static final int MAX_TEXT_BYTES = 64 << 20;

    private static final Kind[] KINDS = Kind.values();
    private static final String[] NO_TEXTS = {};

    private static final class Field {
        final String name;
        final double number;
        final String[] texts;

        Field(String name, double number, String[] texts) {
            this.name = name;
            this.number = number;
            this.texts = texts;
        }
    }

    private final Kind kind;
    private Field[] fields = new Field[0];
    private ForkMessage[] parts = new ForkMessage[4];
    private int partCount;

    public ForkMessage(Kind kind) {
        this.kind = kind;
    }

    public Kind kind() {
        return kind;
    }

    public ForkMessage with(String name, String text) {
        return with(new Field(name, Double.NaN, new String[] {text}));
    }

    /** Whole numbers are exact up to 2^53, which is 104 days in nanoseconds. */
    public ForkMessage with(String name, long number) {
        return with(name, (double) number);
    }

    public ForkMessage with(String name, double number) {
        return with(new Field(name, number, NO_TEXTS));
    }

    public ForkMessage with(String name, boolean flag) {
        return with(name, flag ? 1 : 0);
    }

    public ForkMessage withAll(String name, List<String> texts) {
        return with(new Field(name, Double.NaN, texts.toArray(NO_TEXTS)));
    }

    private ForkMessage with(Field field) {
        var more = new Field[fields.length + 1];
        System.arraycopy(fields, 0, more, 0, fields.length);
        more[fields.length] = field;
        fields = more;
        return this;
    }

    public ForkMessage withPart(ForkMessage part) {
        if (partCount == parts.length) {
            parts = Arrays.copyOf(parts, 2 * partCount);
        }
        parts[partCount++] = part;
        return this;
    }

    public boolean has(String name) {
        Field field = find(name);
        return field != null && (field.texts.length > 0 || !Double.isNaN(field.number));
    }

    public List<String> texts(String name) {
        Field field = find(name);
        return field == null ? List.of() : List.of(field.texts);
    }

    public String text(String name) {
        return require(name).texts[0];
    }

    public int integer(String name) {
        return (int) number(name);
    }

    public long whole(String name) {
        return (long) number(name);
    }

    public double number(String name) {
        return require(name).number;
    }

    public boolean flag(String name) {
        return number(name) != 0;
    }

    public List<ForkMessage> parts() {
        return List.of(Arrays.copyOf(parts, partCount));
    }

    private Field require(String name) {
        Field field = find(name);
        if (field == null) {
            throw new IllegalStateException(kind + " lacks " + name);
        }
        return field;
    }

    private @Nullable Field find(String name) {
        for (Field field : fields) {
            if (field.name.equals(name)) {
                return field;
            }
        }
        return null;
    }

    @SuppressWarnings("EnumOrdinal") // Both ends load this class from one jar.
    public void writeTo(DataOutput out) throws IOException {
        out.writeByte(kind.ordinal());
        out.writeInt(fields.length);
        for (Field field : fields) {
            writeText(field.name, out);
            out.writeDouble(field.number);
            out.writeInt(field.texts.length);
            for (String text : field.texts) {
                writeText(text, out);
            }
        }
        out.writeInt(partCount);
        for (int i = 0; i < partCount; i++) {
            parts[i].writeTo(out);
        }
    }

    public static ForkMessage readFrom(DataInput in) throws IOException {
        var message = new ForkMessage(KINDS[in.readByte()]);
        for (int fieldsLeft = in.readInt(); fieldsLeft > 0; fieldsLeft--) {
            String name = readText(in);
            double number = in.readDouble();
            var texts = new String[in.readInt()];
            for (int i = 0; i < texts.length; i++) {
                texts[i] = readText(in);
            }
            message.with(new Field(name, number, texts));
        }
        for (int partsLeft = in.readInt(); partsLeft > 0; partsLeft--) {
            message.withPart(readFrom(in));
        }
        return message;
    }

    /** Not writeUTF: a stack trace can exceed its 64 KB. */
    private static void writeText(String text, DataOutput out) throws IOException {
        byte[] bytes = text.getBytes(UTF_8);
        out.writeInt(bytes.length);
        out.write(bytes);
    }

    private static String readText(DataInput in) throws IOException {
        int length = in.readInt();
        if (length < 0 || length > MAX_TEXT_BYTES) {
            throw new IOException("a text of " + length + " bytes");
        }
        byte[] bytes = new byte[length];
        in.readFully(bytes);
        return new String(bytes, UTF_8);
    }
}
