package dev.opcompat.internal.catalog;

import dev.opcompat.Operator;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The operators of one PyTorch release. */
public interface Catalog {
    /** The ATen and prims operators that the recorder wrote down. Looking one up parses only its own line. */
    static BundledCatalog bundled() {
        return BundledCatalog.INSTANCE;
    }

    /** Where the facts come from, for messages: {@code PyTorch 2.13.0}, or a file's name. */
    String origin();

    Optional<CatalogEntry> find(Operator operator);

    /** Every operator, in a stable order. */
    List<Operator> operators();

    /** The dispatch keys for which PyTorch itself has ATen kernels. */
    Set<String> inTreeKeys();
}
