package dev.opcompat.it;

/** The switch that makes tests rewrite the committed files that they otherwise compare with. */
final class Update {
    static final boolean WANTED = Boolean.getBoolean("opcompat.update");
    static final String HOW = "Run config/update-generated and commit the result.";

    private Update() {}
}
