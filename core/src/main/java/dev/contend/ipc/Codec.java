package dev.contend.ipc;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import java.util.function.Function;

/**
 * Turns a channel's elements into bytes and back. Both ends must use the same, and several threads may call it at once.
 *
 * @param <T> the type of the elements
 */
public interface Codec<T> {
    byte[] encode(T element);

    /** Makes an element of the bytes, which it may keep. Throws if they are not one. */
    T decode(byte[] bytes);

    static <T> Codec<T> of(Function<? super T, byte[]> encoder, Function<byte[], ? extends T> decoder) {
        Objects.requireNonNull(encoder, "The encoder is null");
        Objects.requireNonNull(decoder, "The decoder is null");
        return new Codec<>() {
            @Override
            public byte[] encode(T element) {
                return encoder.apply(element);
            }

            @Override
            public T decode(byte[] bytes) {
                return decoder.apply(bytes);
            }
        };
    }

    /** Arrays as they are. The sender may reuse one once its send has returned. */
    static Codec<byte[]> bytes() {
        return of(bytes -> bytes, bytes -> bytes);
    }

    /** Eight bytes, the most significant first. */
    static Codec<Long> longs() {
        return of(number -> ByteBuffer.allocate(Long.BYTES).putLong(number).array(), bytes -> {
            if (bytes.length != Long.BYTES) {
                throw new IllegalArgumentException("A long has 8 bytes, not " + bytes.length);
            }
            return ByteBuffer.wrap(bytes).getLong();
        });
    }

    /** UTF-8. Malformed text is refused rather than changed. */
    static Codec<String> text() {
        return of(Codec::toUtf8, Codec::fromUtf8);
    }

    private static byte[] toUtf8(String text) {
        try {
            ByteBuffer encoded = StandardCharsets.UTF_8.newEncoder().encode(CharBuffer.wrap(text));
            byte[] bytes = new byte[encoded.remaining()];
            encoded.get(bytes);
            return bytes;
        } catch (CharacterCodingException e) {
            throw new IllegalArgumentException("The text has half a surrogate pair", e);
        }
    }

    private static String fromUtf8(byte[] bytes) {
        try {
            return StandardCharsets.UTF_8
                    .newDecoder()
                    .decode(ByteBuffer.wrap(bytes))
                    .toString();
        } catch (CharacterCodingException e) {
            throw new IllegalArgumentException("The bytes are not UTF-8", e);
        }
    }
}
