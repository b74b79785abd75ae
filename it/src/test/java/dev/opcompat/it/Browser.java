package dev.opcompat.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.logging.Level;
import java.util.stream.Stream;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.json.Json;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;
import org.openqa.selenium.logging.LoggingPreferences;

/** Headless Chromium, as the machine has it installed. Nothing is downloaded. */
final class Browser implements AutoCloseable {
    private static final String NOTE =
            "The browser tests need chromium and chromedriver on the PATH, or their paths in CHROMIUM and CHROMEDRIVER.";

    private final ChromeDriver driver;

    private Browser(ChromeDriver driver) {
        this.driver = driver;
    }

    /** Skips the calling tests if there is no browser, unless the property opcompat.requireBrowser is true. */
    static Browser start() {
        Optional<File> chromium = program("CHROMIUM", "chromium", "chromium-browser", "google-chrome");
        Optional<File> chromedriver = program("CHROMEDRIVER", "chromedriver");
        if (chromium.isEmpty() || chromedriver.isEmpty()) {
            assertThat(Boolean.getBoolean("opcompat.requireBrowser")).as(NOTE).isFalse();
            System.err.println("Skipped. " + NOTE);
            assumeTrue(false, NOTE);
        }
        ChromeOptions options = new ChromeOptions().setBinary(chromium.orElseThrow());
        options.addArguments(
                "--headless",
                "--disable-gpu",
                "--disable-dev-shm-usage",
                "--disable-quic",
                "--disable-background-networking",
                "--disable-component-update");
        if (System.getProperty("user.name").equals("root")) {
            options.addArguments("--no-sandbox"); // It does not start as root otherwise.
        }
        LoggingPreferences logs = new LoggingPreferences();
        logs.enable(LogType.BROWSER, Level.WARNING);
        logs.enable(LogType.PERFORMANCE, Level.ALL);
        options.setCapability(ChromeOptions.LOGGING_PREFS, logs);
        options.setScriptTimeout(Duration.ofMinutes(3));
        ChromeDriverService service = new ChromeDriverService.Builder()
                .usingDriverExecutable(chromedriver.orElseThrow())
                .withTimeout(Duration.ofMinutes(1))
                .build();
        return new Browser(new ChromeDriver(service, options));
    }

    private static Optional<File> program(String variable, String... names) {
        Stream<File> onPath = Stream.of(System.getenv("PATH").split(File.pathSeparator))
                .flatMap(folder -> Stream.of(names)
                        .flatMap(name -> Stream.of(new File(folder, name), new File(folder, name + ".exe"))));
        String given = System.getenv(variable);
        return (given == null ? onPath : Stream.of(new File(given)))
                .filter(File::canExecute)
                .findFirst();
    }

    /** Sets what the next pages are seen with. */
    void emulate(int width, String media, String colourScheme, boolean scripts) {
        driver.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", width, "height", 900, "deviceScaleFactor", 1, "mobile", false));
        driver.executeCdpCommand(
                "Emulation.setEmulatedMedia",
                Map.of(
                        "media",
                        media,
                        "features",
                        List.of(Map.of("name", "prefers-color-scheme", "value", colourScheme))));
        driver.executeCdpCommand("Emulation.setScriptExecutionDisabled", Map.of("value", !scripts));
    }

    void open(String url) {
        driver.get(url);
    }

    String url() {
        return driver.getCurrentUrl();
    }

    WebElement find(String selector) {
        return driver.findElement(By.cssSelector(selector));
    }

    /** Clicks a link within the page, and waits for the page's script, which hears of a new anchor a moment later. */
    void follow(String selector) {
        evaluate("arguments[0].scrollIntoView({block: 'center'})", find(selector));
        find(selector).click();
        evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))");
    }

    /** Whether the first matching element is shown, and starts within the window. */
    boolean isInView(String selector) {
        return (Boolean) evaluate(
                "(top => arguments[0].checkVisibility() && top >= 0 && top < innerHeight)"
                        + "(arguments[0].getBoundingClientRect().top)",
                find(selector));
    }

    WebElement focused() {
        return driver.switchTo().activeElement();
    }

    Object evaluate(String expression, Object... arguments) {
        return driver.executeScript("return " + expression, arguments);
    }

    @SuppressWarnings("unchecked")
    List<String> strings(String expression, Object... arguments) {
        return (List<String>) evaluate(expression, arguments);
    }

    /** The text of each matching element that a reader can see. */
    List<String> shown(String selector) {
        return strings(
                "[...document.querySelectorAll(arguments[0])].filter(e => e.checkVisibility()).map(e => e.textContent)",
                selector);
    }

    /** Warnings and errors since the last call. */
    List<String> consoleMessages() {
        return driver.manage().logs().get(LogType.BROWSER).getAll().stream()
                .map(LogEntry::getMessage)
                .toList();
    }

    /** Every address that pages asked for since the last call, except data that they hold themselves. */
    List<String> requests() {
        List<String> urls = new ArrayList<>();
        for (LogEntry entry : driver.manage().logs().get(LogType.PERFORMANCE)) {
            Map<?, ?> event = (Map<?, ?>) new Json()
                    .<Map<?, ?>>toType(entry.getMessage(), Json.MAP_TYPE)
                    .get("message");
            if (event.get("method").equals("Network.requestWillBeSent")) {
                urls.add((String) ((Map<?, ?>) ((Map<?, ?>) event.get("params")).get("request")).get("url"));
            }
        }
        return urls.stream().filter(url -> !url.startsWith("data:")).toList();
    }

    /** What axe-core finds serious or critical on the open page. */
    List<String> accessibilityViolations() throws IOException {
        try (InputStream axe = Browser.class.getResourceAsStream("/axe.min.js")) {
            driver.executeScript(new String(axe.readAllBytes(), StandardCharsets.UTF_8));
        }
        // Preloading would have axe itself request the stylesheet, which a file: page may not do.
        return strings("""
                axe.run({preload: false, resultTypes: ['violations']}).then(result => result.violations
                    .filter(each => ['serious', 'critical'].includes(each.impact))
                    .map(each => `${each.id}: ${each.nodes[0].html} ${each.nodes[0].failureSummary}`))""");
    }

    @Override
    public void close() {
        driver.quit();
    }
}
