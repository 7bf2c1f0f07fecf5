package dev.contend.harness.report.page;

import static org.assertj.core.api.Assertions.assertThat;

import dev.contend.harness.format.write.ResultsCsv;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;
import org.openqa.selenium.interactions.Actions;

/** The page in a real browser. */
class PageTest {
    private static Browser browser;

    @BeforeAll
    static void start(@TempDir Path folder) throws IOException {
        browser = new Browser(folder);
    }

    @AfterAll
    static void stop() {
        if (browser != null) {
            browser.close();
        }
    }

    @BeforeEach
    void useADesktop() {
        browser.emulate(1200, "light");
    }

    @AfterEach
    void nothingWentWrongOrWasFetched() {
        assertThat(browser.consoleMessages()).isEmpty();
        assertThat((List<?>) browser.evaluate("performance.getEntriesByType('resource')"))
                .isEmpty();
    }

    @Test
    void opensWithTheAnswerAndItsFlip() throws IOException {
        browser.open(Pages.of(Pages.locks()), "");

        assertThat(browser.find(".headline").getText()).contains("spin is fastest in 2 of 3 cases", "queue in 1");
        assertThat(browser.find(".flips").getText()).contains("queue overtakes spin between 2 threads and 8 threads");
        browser.press("Environment");
        assertThat(browser.find("#environment:not([hidden])").getText()).contains("Z80", Pages.COMMAND);
    }

    @Test
    void drawsEveryChartWithUnitsAndDirections() throws IOException {
        browser.open(Pages.of(Pages.locks()), "view=charts");
        browser.drawCharts();

        assertThat(browser.texts(".chart")).hasSizeGreaterThan(5).allMatch(text -> text.contains(" is better"));
        assertThat(browser.texts(".chart text"))
                .contains("more threads than cores", "99.9%", "Jain's index, higher is better");
    }

    @Test
    void filtersAndOrderSurviveAReload() throws IOException {
        browser.open(Pages.of(Pages.locks()), "view=results");
        browser.find("[data-focus='group Contender']").click();
        browser.find("input[value=spin]").click();
        browser.press("Score");
        browser.driver().navigate().refresh();

        assertThat(browser.driver().getCurrentUrl()).contains("contender=spin", "sort=score");
        assertThat(browser.texts("tbody .contender")).containsExactly("spin", "spin", "spin");
        assertThat(browser.texts("tbody .name").getFirst()).contains("8 threads");
        browser.press("Score");
        assertThat(browser.texts("tbody .name").getLast()).contains("8 threads");
        browser.press("Charts");
        browser.find(".chart svg");
        assertThat(browser.texts(".chart text")).contains("spin").doesNotContain("queue");
    }

    @Test
    void savesTheTableAndAChart() throws IOException {
        var csv = new StringWriter();
        ResultsCsv.write(Pages.locks().all(), csv);
        browser.open(Pages.of(Pages.locks()), "view=results");

        browser.press("Download results.csv");
        assertThat(browser.download("results\\.csv")).content().isEqualTo(csv.toString());
        browser.press("Charts");
        browser.find(".chart svg");
        browser.press("PNG");
        var picture = ImageIO.read(browser.download(".*\\.png").toFile());
        assertThat(picture.getRGB(0, 0, picture.getWidth(), picture.getHeight(), null, 0, picture.getWidth()))
                .contains(0xff0072b2, 0xffd55e00);
        browser.press("SVG");
        assertThat(browser.download(".*\\.svg")).content().contains("<svg", "higher is better");
    }

    @Test
    void theKeyboardAloneOpensAResultsForksAndComesBack() throws IOException {
        browser.open(Pages.warmingUp(), "");

        tabTo("view results");
        type(Keys.ENTER);
        browser.find("table");
        tabTo("row 0");
        type(Keys.ENTER);
        browser.find("dialog[open] .chart svg");
        assertThat(browser.find("dialog").getText()).contains("still warming up", "10, 15.2, 20, 25.1, 30");
        type(Keys.ESCAPE);
        Browser.await(() -> !browser.driver().getCurrentUrl().contains("result=0"), "the result to close");
        assertThat(focused()).isEqualTo("row 0");
    }

    @Test
    void fitsAPhoneInTheDark() throws IOException {
        browser.emulate(360, "dark");
        for (String place : List.of("", "view=results", "view=environment", "result=0", "view=charts")) {
            browser.open(Pages.of(Pages.locks()), place);
            browser.drawCharts();

            assertThat((Long) browser.evaluate("document.documentElement.scrollWidth"))
                    .as(place)
                    .isLessThanOrEqualTo(360);
        }
        assertThat(browser.find("body").getCssValue("background-color")).isEqualTo("rgba(20, 24, 29, 1)");
        assertThat(browser.find(".chart text").getDomAttribute("fill")).isIn("#e6e6e6", "#a8adb4");
    }

    @Test
    void namesStayText() throws IOException {
        String text = "</script><!--<img src=x onerror=alert(1)>&lt;{a|b}{{x}}\"'";
        browser.open(Pages.naming(text), "");
        assertThat(browser.find("h1").getText()).isEqualTo(text);
        assertThat(browser.texts(".workload .contender")).contains(text);

        for (String place : List.of("view=results", "result=0", "view=charts")) {
            browser.open(Pages.naming(text), place);
            browser.drawCharts();
            assertThat(browser.texts("img")).isEmpty();
        }
        assertThat(browser.texts(".chart text")).contains(text, "constructor", "__proto__");
        new Actions(browser.driver())
                .moveToElement(browser.find("#view > div > div:last-child .chart path[fill='#0072B2']"))
                .perform();
        assertThat(browser.find(".chart strong").getDomProperty("textContent")).isEqualTo(text);
        assertThat(browser.texts("img")).isEmpty();
    }

    @Test
    void aComparisonPutsTheWorstFirst() throws IOException {
        browser.open(Pages.comparison(), "");
        assertThat(browser.texts("tbody .name"))
                .containsExactly("A.slowest, 1 thread", "A.slower, 1 thread", "A.same, 1 thread");

        browser.press("Charts");
        browser.find(".chart svg");
        assertThat(browser.texts(".chart text")).contains("within the threshold", "+50.0% regressed");
    }

    @Test
    void aRegressionHasAFlameGraphThatZooms() throws IOException {
        browser.open(Pages.comparison(), "");
        assertThat(browser.texts(".flame-graph button"))
                .containsExactly("all", "Bench.run", "Lexer.<init>", "Parser.parse", "HashMap.get");

        browser.press("Parser.parse");

        assertThat(browser.texts(".flame-graph button")).containsExactly("Show all", "Parser.parse", "HashMap.get");
    }

    @Test
    void aHistoryNamesAndMarksItsStep() throws IOException {
        browser.open(Pages.history(), "");
        assertThat(browser.find("tbody").getText()).contains("step", "run9", "run10");

        browser.press("Trend");
        browser.find(".chart svg");
        assertThat(browser.texts(".chart text")).anyMatch(text -> text.contains("worse"));
    }

    /** That is what keeps it quick. */
    @Test
    void ofTenThousandResultsOnlyAScreenfulIsBuilt() throws IOException {
        browser.open(Pages.of(Pages.tenThousand()), "");
        for (String view : List.of("Answer", "Charts", "Results")) {
            browser.press(view);
            Browser.await(() -> browser.texts("#views [aria-current]").contains(view), view);
            assertThat((Long) browser.evaluate("document.querySelectorAll('*').length"))
                    .isBetween(100L, 10_000L);
        }
        assertThat(browser.find(".pager").getText()).contains("1 to 100 of 10,000");
    }

    private static void tabTo(String control) {
        for (int presses = 0; presses < 40 && !control.equals(focused()); presses++) {
            type(Keys.TAB);
        }
        assertThat(focused()).isEqualTo(control);
    }

    private static Object focused() {
        return browser.evaluate("document.activeElement.dataset.focus");
    }

    private static void type(Keys key) {
        new Actions(browser.driver()).sendKeys(key).perform();
    }
}
