package dev.contend.harness.report.page;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.bidi.browsingcontext.BrowsingContext;
import org.openqa.selenium.bidi.browsingcontext.ReadinessState;
import org.openqa.selenium.bidi.module.LogInspector;
import org.openqa.selenium.bidi.module.Script;
import org.openqa.selenium.remote.RemoteWebDriver;

/** A browser, and what the tests do in it. */
final class Browser implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    private final RemoteWebDriver driver;
    private final Path folder;
    private int pages;

    private final Queue<String> complaints = new ConcurrentLinkedQueue<>();

    Browser(BrowserKind kind, Path folder, boolean dark) throws IOException {
        this.folder = folder;
        driver = kind.start(folder, dark);
        var log = new LogInspector(driver);
        log.onConsoleEntry(entry -> complaints.add(entry.getText()));
        log.onJavaScriptException(entry -> complaints.add(entry.getText()));
        new Script(driver)
                .addPreloadScript(
                        "() => addEventListener('securitypolicyviolation', event => console.error('blocked: ' + event.violatedDirective))");
    }

    /** Waits for this very navigation. Firefox's {@code get} can return before the page has loaded. */
    void open(String html, String fragment) throws IOException {
        Path page = Files.writeString(folder.resolve("page" + pages++ + ".html"), html);
        tab().navigate(page.toUri() + "#" + fragment, ReadinessState.COMPLETE);
    }

    void resize(int width) {
        tab().setViewport(width, 900);
    }

    private BrowsingContext tab() {
        return new BrowsingContext(driver, driver.getWindowHandle());
    }

    RemoteWebDriver driver() {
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
        await(
                () -> folder.toFile()
                                .list((_, name) ->
                                        name.matches(pattern) && new File(folder.toFile(), name).length() > 0)
                                .length
                        > 0,
                pattern);
        return folder.toFile().listFiles((_, name) -> name.matches(pattern))[0].toPath();
    }

    /** Since the last call. A script's error and anything that the page's policy blocked are among them. */
    List<String> consoleMessages() {
        // Events that came before this answer have been sent.
        evaluate("0");
        return Stream.generate(complaints::poll).takeWhile(Objects::nonNull).toList();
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
}
