package dev.opcompat.internal.pt2;

import com.fasterxml.jackson.core.StreamReadConstraints;
import dev.opcompat.internal.io.Limits;

/** Puts our limits, in our words, into the checks that Jackson makes anyway. */
final class JsonLimits extends StreamReadConstraints {
    private static final long serialVersionUID = 1L;
    private static final int DIGITS = 1000;

    JsonLimits() {
        super(
                Limits.JSON_DEPTH,
                DEFAULT_MAX_DOC_LEN,
                DIGITS,
                Limits.STRING_LENGTH,
                Limits.STRING_LENGTH,
                DEFAULT_MAX_TOKEN_COUNT);
    }

    @Override
    public void validateNestingDepth(int depth) {
        Limits.require(depth, Limits.JSON_DEPTH, "levels of nesting");
    }

    @Override
    public void validateStringLength(int length) {
        Limits.require(length, Limits.STRING_LENGTH, "characters in a string");
    }

    @Override
    public void validateNameLength(int length) {
        validateStringLength(length);
    }

    @Override
    public void validateIntegerLength(int length) {
        Limits.require(length, DIGITS, "digits in a number");
    }

    @Override
    public void validateFPLength(int length) {
        validateIntegerLength(length);
    }
}
