package dev.opcompat.internal.catalog;

/** The operator sets against which a backend's coverage is measured. {@link BundledCatalog#members} lists them. */
public enum OperatorSet {
    /** Core ATen: the operators tagged {@code core}. */
    ATEN,
    /** The operators that {@code torch._prims} exports. */
    PRIMS,
    /** The functions of Python's {@code operator} module that tracing puts into graphs. They have no schema. */
    PYTHON
}
