package dev.opcompat.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * With {@code LANG=C}, the default in containers, Java has garbled every non-ASCII letter of the arguments and of the
 * working folder before {@code main} starts. Linux still has the bytes, so such a command is run again in UTF-8.
 */
final class Utf8Restart {
    private static final String LOCALE = "C.UTF-8";

    /** A garbling JVM cannot pass the bytes on either. It escapes them, and the shell puts them back. */
    private static final String UNESCAPE_AND_RUN = "for word; do shift;"
            + " case $word in *\\\\*) word=$(printf '%b.' \"$word\"); word=${word%.};; esac;"
            + " set -- \"$@\" \"$word\"; done; exec \"$@\"";

    private Utf8Restart() {}

    static boolean isNeeded(String[] args) {
        boolean garbled = isGarbled(System.getProperty("user.dir"));
        for (String argument : args) {
            garbled |= isGarbled(argument);
        }
        return garbled && !"UTF-8".equals(System.getProperty("sun.jnu.encoding"));
    }

    private static boolean isGarbled(String text) {
        return text.indexOf('\uFFFD') >= 0;
    }

    /** Gives the command's exit code. */
    static int run(Console console) {
        try {
            if (!LOCALE.equals(System.getenv("LC_ALL"))) {
                ProcessBuilder again = new ProcessBuilder(command()).inheritIO();
                again.environment().put("LC_ALL", LOCALE);
                Process process = again.start();
                Runtime.getRuntime().addShutdownHook(new Thread(process::destroy));
                return process.onExit().join().exitValue();
            }
        } catch (IOException notLinux) {
            // The user can do the same by hand.
        }
        return console.fail("an argument or the working folder has letters that Java cannot read in this locale."
                + " Set LC_ALL to a UTF-8 locale that is installed; 'locale -a' lists them.");
    }

    private static List<String> command() throws IOException {
        List<String> command = new ArrayList<>(List.of("/bin/sh", "-c", UNESCAPE_AND_RUN, "sh"));
        StringBuilder word = new StringBuilder();
        for (char c :
                Files.readString(Path.of("/proc/self/cmdline"), ISO_8859_1).toCharArray()) {
            if (c == '\0') {
                command.add(word.toString());
                word.setLength(0);
            } else if (c == '\\' || c > '~') {
                word.append("\\0").append(Integer.toOctalString(c));
            } else {
                word.append(c);
            }
        }
        return command;
    }
}
