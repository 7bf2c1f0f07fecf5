package dev.contend.harness.report.page;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.logging.LogEntry;

/** A headless Chromium that can resolve no host name. */
final class Browser implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    private final ChromeDriver driver;
    private final Path folder;
    private int pages;

    /** Skips the calling tests if there is no browser, unless this is CI. */
    Browser(Path folder) throws IOException {
        this.folder = folder;
        Optional<File> chromium = onPath("chromium").or(() -> onPath("chromium-browser"));
        Optional<File> chromedriver = onPath("chromedriver");
        assumeTrue(
                (chromium.isPresent() && chromedriver.isPresent()) || System.getenv("CI") != null,
                "needs chromium and chromedriver");
        var options = new ChromeOptions()
                .setBinary(chromium.orElseThrow())
                .addArguments(
                        "--headless",
                        "--disable-gpu",
                        "--disable-quic",
                        "--no-first-run",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-sync",
                        "--disable-dev-shm-usage",
                        "--host-resolver-rules=MAP * ~NOTFOUND",
                        "--disable-features=MediaRouter")
                .setExperimentalOption(
                        "prefs",
                        Map.of(
                                "download.default_directory",
                                folder.toString(),
                                "profile.default_content_setting_values.automatic_downloads",
                                1));
        if (System.getProperty("user.name").equals("root")) {
            options.addArguments("--no-sandbox");
        }
        // With the driver and the port given, Selenium neither downloads one nor probes for the other on every
        // interface.
        driver = new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(chromedriver.orElseThrow())
                        .usingPort(freePort())
                        .build(),
                options);
    }

    void open(String html, String fragment) throws IOException {
        driver.get(Files.writeString(folder.resolve("page" + pages++ + ".html"), html)
                        .toUri() + "#" + fragment);
    }

    void emulate(int width, String theme) {
        driver.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", width, "height", 900, "deviceScaleFactor", 1, "mobile", false));
        driver.executeCdpCommand(
                "Emulation.setEmulatedMedia",
                Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", theme))));
    }

    ChromeDriver driver() {
        return driver;
    }

    WebElement find(String selector) {
        await(() -> !driver.findElements(By.cssSelector(selector)).isEmpty(), selector);
        return driver.findElement(By.cssSelector(selector));
    }

    void press(String label) {
        driver.findElement(By.xpath("//*[self::a or self::button][.='" + label + "']"))
                .click();
    }

    List<String> texts(String selector) {
        var texts = (List<?>) driver.executeScript(
                "return [...document.querySelectorAll(arguments[0])].map(each => each.textContent.trim())", selector);
        return texts.stream().map(String.class::cast).toList();
    }

    Object evaluate(String expression) {
        return driver.executeScript("return " + expression);
    }

    /** Draws every listed chart by scrolling to it. */
    void drawCharts() {
        for (WebElement chart : driver.findElements(By.cssSelector(".chart"))) {
            driver.executeScript("arguments[0].scrollIntoView()", chart);
            await(() -> !chart.findElements(By.cssSelector("svg")).isEmpty(), "a chart to be drawn");
        }
    }

    Path download(String pattern) {
        await(() -> folder.toFile().list((_, name) -> name.matches(pattern)).length > 0, pattern);
        return folder.toFile().listFiles((_, name) -> name.matches(pattern))[0].toPath();
    }

    /** Since the last call. A script's error and anything that the page's policy blocked are among them. */
    List<String> consoleMessages() {
        return driver.manage().logs().get("browser").getAll().stream()
                .map(LogEntry::getMessage)
                .toList();
    }

    static void await(BooleanSupplier condition, String what) {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (!condition.getAsBoolean()) {
            if (System.nanoTime() - deadline > 0) {
                throw new AssertionError("Waited in vain for " + what);
            }
            LockSupport.parkNanos(10_000_000);
        }
    }

    @Override
    public void close() {
        driver.quit();
    }

    private static int freePort() throws IOException {
        try (var socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    private static Optional<File> onPath(String program) {
        return Stream.of(System.getenv("PATH").split(File.pathSeparator))
                .map(folder -> new File(folder, program))
                .filter(File::canExecute)
                .findFirst();
    }
}
