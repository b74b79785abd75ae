package dev.opcompat.internal.catalog;

import java.util.OptionalInt;

/** The type of an argument or result, such as {@code Tensor(a!)[]} or {@code SymInt[2]?}. It prints as it was read. */
public sealed interface SchemaType {
    /** The named type inside all lists and optionals. */
    Named base();

    /** This type with another alias annotation; the empty string removes it. */
    SchemaType withAlias(String alias);

    /** Whether this is a tensor, or holds tensors. */
    default boolean holdsTensors() {
        return base().name().equals("Tensor");
    }

    /** Whether the operator writes to a value of this type. */
    default boolean isMutable() {
        return base().alias().contains("!");
    }

    /** Whether this is exactly the named type, outside any list or optional, whatever its annotation. */
    default boolean is(String name) {
        return this instanceof Named named && named.name().equals(name);
    }

    /**
     * A type with a name, such as {@code int} or {@code Tensor(a!)}.
     *
     * @param alias the annotation without its parentheses, such as {@code a!} or {@code a -> *}; empty if there is none
     */
    record Named(String name, String alias) implements SchemaType {
        @Override
        public Named base() {
            return this;
        }

        @Override
        public SchemaType withAlias(String alias) {
            return new Named(name, alias);
        }

        @Override
        public String toString() {
            return alias.isEmpty() ? name : name + "(" + alias + ")";
        }
    }

    /** A value or {@code None}. */
    record Maybe(SchemaType element) implements SchemaType {
        @Override
        public Named base() {
            return element.base();
        }

        @Override
        public SchemaType withAlias(String alias) {
            return new Maybe(element.withAlias(alias));
        }

        @Override
        public String toString() {
            return element + "?";
        }
    }

    /** A list, with the size that the schema states, if any. */
    record ListOf(SchemaType element, OptionalInt size) implements SchemaType {
        @Override
        public Named base() {
            return element.base();
        }

        @Override
        public SchemaType withAlias(String alias) {
            return new ListOf(element.withAlias(alias), size);
        }

        @Override
        public String toString() {
            return element + (size.isPresent() ? "[" + size.getAsInt() + "]" : "[]");
        }
    }
}
