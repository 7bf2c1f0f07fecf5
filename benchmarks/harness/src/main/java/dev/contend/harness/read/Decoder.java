package dev.contend.harness.read;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_32BE;
import static java.nio.charset.StandardCharsets.UTF_32LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;

/**
 * Turns bytes of an unknown encoding into text, in one pass so that pipes work. UTF-16 and UTF-32 show in the first
 * bytes. Anything else is UTF-8, in which a stray byte counts as Windows-1252, a superset of Latin-1.
 */
public final class Decoder extends Reader {
    static final long MOST_BYTES = 1L << 30;

    private static final int BUFFER = 1 << 16;

    private final InputStream in;
    private final ByteBuffer bytes = ByteBuffer.allocate(BUFFER).flip();
    private final CharBuffer chars = CharBuffer.allocate(BUFFER).flip();
    private final CharsetDecoder decoder;
    private long total;
    private boolean ended;

    public Decoder(InputStream in) throws IOException {
        this.in = in;
        fill();
        decoder = charset().newDecoder();
        if (decode() && chars.get(0) == '\uFEFF') {
            chars.get();
        }
    }

    private Charset charset() {
        int head = bytes.remaining() < 4 ? 0x20202020 : bytes.getInt(0);
        if (head == 0xFFFE0000) {
            return UTF_32LE;
        } else if (head == 0x0000FEFF) {
            return UTF_32BE;
        } else if (head >>> 16 == 0xFFFE || (head & 0x00FF00FF) == 0) {
            return UTF_16LE;
        } else if (head >>> 16 == 0xFEFF || (head & 0xFF00FF00) == 0) {
            return UTF_16BE;
        }
        return UTF_8;
    }

    /** The start of the text, by which to tell its format. It stays to be read. */
    String head() {
        return chars.toString();
    }

    private void fill() throws IOException {
        bytes.compact();
        int count = in.readNBytes(bytes.array(), bytes.position(), bytes.remaining());
        ended = count < bytes.remaining();
        bytes.position(bytes.position() + count).flip();
        total += count;
        if (total > MOST_BYTES) {
            throw new IOException("it is larger than the limit of 1 GiB");
        }
    }

    private boolean decode() throws IOException {
        if (!ended) {
            fill();
        }
        chars.clear();
        // No encoding gives more characters than bytes, so there is always room.
        CoderResult result = decoder.decode(bytes, chars, ended);
        while (result.isError()) {
            byte[] stray = new byte[result.length()];
            bytes.get(stray);
            chars.put(decoder.charset().equals(UTF_8) ? new String(stray, Charset.forName("windows-1252")) : "\uFFFD");
            result = decoder.decode(bytes, chars, ended);
        }
        return chars.flip().hasRemaining();
    }

    @Override
    public int read(char[] into, int offset, int length) throws IOException {
        if (!chars.hasRemaining() && !decode()) {
            return -1;
        }
        int count = Math.min(length, chars.remaining());
        chars.get(into, offset, count);
        return count;
    }

    @Override
    public void close() throws IOException {
        in.close();
    }
}
