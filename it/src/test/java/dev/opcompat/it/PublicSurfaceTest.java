package dev.opcompat.it;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.opcompat.Opcompat;
import dev.opcompat.PartitionOptions;
import dev.opcompat.report.Backend;
import dev.opcompat.report.Report;
import dev.opcompat.site.Format;
import dev.opcompat.site.Site;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Holds everything that users can name against the committed list of it, which only ever grows. */
class PublicSurfaceTest {
    private static final Path LIST = Path.of("../config/public-surface.txt");
    private static final String HEADER =
            "# What users can rely on. Lines are only ever added; see src/site/markdown/compatibility.md.";
    private static final Set<String> IMPLIED = Set.of("equals", "hashCode", "toString", "values", "valueOf");

    private static final SortedSet<String> PRESENT = new TreeSet<>();
    private static final SortedSet<String> PROMISED = new TreeSet<>();

    @BeforeAll
    static void read() throws Exception {
        for (Class<?> type : apiTypes()) {
            PRESENT.addAll(linesOf(type));
        }
        Commands.all().forEach(command -> PRESENT.addAll(linesOf(command)));
        Goal.all().forEach(goal -> PRESENT.addAll(linesOf(goal)));
        for (Backend backend : Opcompat.create().backends()) {
            PRESENT.add("backend " + backend.id());
            backend.variants().forEach(variant -> PRESENT.add("backend " + backend.id() + "+" + variant));
        }
        PRESENT.addAll(JsonKeys.lines());
        PRESENT.addAll(TemplateVariables.lines());

        Files.readAllLines(LIST).stream().filter(line -> !line.startsWith("#")).forEach(PROMISED::add);
        if (Update.WANTED) {
            PROMISED.addAll(PRESENT);
            Files.writeString(LIST, HEADER + "\n" + String.join("\n", PROMISED) + "\n");
        }
    }

    @Test
    void nothingThatWasPromisedIsGone() {
        assertThat(PROMISED.stream().filter(line -> !PRESENT.contains(line)))
                .as("Users rely on these. Put them back, and add the new form beside the old one.")
                .isEmpty();
    }

    @Test
    void whatIsPublicIsPromised() {
        assertThat(PRESENT.stream().filter(line -> !PROMISED.contains(line)))
                .as("These are new. Hide them, unless they are to be supported for ever. Then: " + Update.HOW)
                .isEmpty();
    }

    @Test
    void noInternalOrLibraryTypeShowsInTheApi() {
        assertThat(PRESENT.stream().filter(line -> line.startsWith("java ")))
                .isNotEmpty()
                .noneMatch(line -> line.matches(".*\\b(internal|com|org|picocli)\\..*"));
    }

    @Test
    void aSiteHasTheKeysOfInspect(@TempDir Path folder) {
        Report report = Opcompat.create()
                .withBackends(List.of("tensorrt", "executorch"))
                .withPartitions(PartitionOptions.DEFAULTS)
                .inspect(List.of(
                        Path.of("../examples/src/main/models/keyword_spotter.pt2"),
                        Path.of("../examples/src/main/assets/keyword_spotter.pte")));

        Site.of(report).writeTo(folder);

        assertThat(folder.resolve("report.json"))
                .content(StandardCharsets.UTF_8)
                .isEqualTo(Format.JSON.render(report))
                .contains("\"partition\":", "\"plan\":");
    }

    /** The classes of the command and the plugin are public only for Java and Maven to call. */
    private static List<Class<?>> apiTypes() {
        return new ClassFileImporter()
                .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS).importPackages("dev.opcompat").stream()
                        .filter(type -> !type.getPackageName().matches(".*\\.(internal|cli|maven|it)\\b.*"))
                        .<Class<?>>map(JavaClass::reflect)
                        .filter(PublicSurfaceTest::isReachable)
                        .toList();
    }

    private static boolean isReachable(Class<?> type) {
        return Modifier.isPublic(type.getModifiers())
                && (type.getEnclosingClass() == null || isReachable(type.getEnclosingClass()));
    }

    private static List<String> linesOf(Class<?> type) throws ReflectiveOperationException {
        List<String> members = new ArrayList<>();
        members.add(type.isEnum() ? "enum" : type.isRecord() ? "record" : type.isInterface() ? "interface" : "class");
        Stream.concat(Stream.ofNullable(type.getGenericSuperclass()), Stream.of(type.getGenericInterfaces()))
                .map(PublicSurfaceTest::name)
                .filter(parent -> !parent.matches("Object|Record|Enum<.*"))
                .forEach(parent -> members.add("is " + parent));
        for (Constructor<?> constructor : type.getConstructors()) {
            members.add("new" + parameters(constructor));
        }
        for (Method method : type.getDeclaredMethods()) {
            if (Modifier.isPublic(method.getModifiers())
                    && !method.isSynthetic()
                    && !IMPLIED.contains(method.getName())) {
                String kind = Modifier.isStatic(method.getModifiers()) ? "static " : "";
                members.add(kind + method.getName() + parameters(method) + ": " + name(method.getGenericReturnType()));
            }
        }
        for (Field field : type.getFields()) {
            members.add(field.getName()
                    + (field.isEnumConstant() ? idOf(field.get(null)) : ": " + name(field.getGenericType())));
        }
        return members.stream()
                .map(member -> "java " + name(type) + " " + member)
                .toList();
    }

    /** An id is the constant's spelling in JSON and in users' files. */
    private static String idOf(Object constant) throws ReflectiveOperationException {
        try {
            return " = " + constant.getClass().getMethod("id").invoke(constant);
        } catch (NoSuchMethodException e) {
            return "";
        }
    }

    private static String parameters(Executable callable) {
        return Stream.of(callable.getGenericParameterTypes())
                .map(PublicSurfaceTest::name)
                .collect(Collectors.joining(", ", "(", ")"));
    }

    private static String name(Type type) {
        return type.getTypeName()
                .replaceAll("\\bjava\\.([a-z]+\\.)+|\\bdev\\.opcompat\\.", "")
                .replace('$', '.');
    }

    private static List<String> linesOf(CommandSpec command) {
        String start = "command " + command.name();
        List<String> lines = new ArrayList<>(List.of(start));
        command.positionalParameters().forEach(argument -> lines.add(start + " argument " + argument.index()));
        for (OptionSpec option : command.options()) {
            Stream.of(option.names())
                    .forEach(flag ->
                            lines.add(start + " " + flag + (option.arity().max() > 0 ? " VALUE" : "")));
        }
        return lines;
    }

    private static List<String> linesOf(Goal goal) {
        String start = "goal " + goal.name();
        List<String> lines = new ArrayList<>(List.of(start + (goal.phase().isEmpty() ? "" : " in " + goal.phase())));
        for (Goal.Parameter parameter : goal.parameters()) {
            String value = parameter.defaultValue().isEmpty() ? "" : " = " + parameter.defaultValue();
            lines.add(start + " <" + parameter.name() + "> -D" + parameter.property() + value);
        }
        return lines;
    }
}
