package dev.contend.harness.report.page;

import static org.assertj.core.api.Assertions.assertThat;

import dev.contend.harness.format.write.ResultsCsv;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;
import org.openqa.selenium.Keys;
import org.openqa.selenium.interactions.Actions;

/** The page in real browsers. */
@ParameterizedClass
@EnumSource
@Timeout(120)
class PageTest {
    @Parameter
    BrowserKind kind;

    /** Those of up to 30 letters or digits that stand on two lines. */
    private static final String BROKEN_WORDS = """
            [...document.querySelectorAll('body :not(script, svg, svg *)')].flatMap(each => [...each.childNodes]).filter(node => node.nodeType === 3)
              .flatMap(node => [...node.data.matchAll(/\\b\\w{2,30}\\b/g)].filter(word => {
                const range = new Range();
                range.setStart(node, word.index);
                range.setEnd(node, word.index + word[0].length);
                return new Set([...range.getClientRects()].filter(box => box.width > 0).map(box => box.top)).size > 1;
              }).map(word => word[0]))""";

    private static Browser browser;

    @BeforeParameterizedClassInvocation
    static void start(BrowserKind kind, @TempDir Path folder) throws IOException {
        browser = new Browser(kind, Files.createDirectory(folder.resolve(kind.name())), false);
    }

    @AfterParameterizedClassInvocation
    static void stop() {
        if (browser != null) {
            browser.close();
            browser = null;
        }
    }

    @BeforeEach
    void useADesktop() {
        browser.resize(1200);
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
    void fitsAPhoneInTheDarkAndKeepsWordsWhole(@TempDir Path folder) throws IOException {
        try (var phone = new Browser(kind, folder, true)) {
            phone.resize(360);
            for (String place : List.of("", "view=results", "view=environment", "result=0", "view=charts")) {
                phone.open(Pages.explained(), place);
                phone.drawCharts();
                assertThat((Long) phone.evaluate("document.documentElement.scrollWidth"))
                        .as(place)
                        .isLessThanOrEqualTo(360);
                assertThat((List<?>) phone.evaluate(BROKEN_WORDS)).as(place).isEmpty();
            }
            assertThat(phone.evaluate("getComputedStyle(document.body).backgroundColor"))
                    .isEqualTo("rgb(20, 24, 29)");
            assertThat(phone.find(".chart text").getDomAttribute("fill")).isIn("#e6e6e6", "#a8adb4");
            assertThat(phone.consoleMessages()).isEmpty();
        }
    }

    @Test
    void aSuiteOpensWithItsQuestionItsAnswerAndWhatWasLeftOut() throws IOException {
        browser.open(Pages.explained(), "");
        assertThat(browser.find("h1").getText()).isEqualTo("Benchmarks: locks");
        assertThat(browser.find(".suite h2").getText()).isEqualTo("locks: Which lock is fastest?");
        assertThat(browser.find(".conclusion").getText())
                .startsWith("spin (a SpinLock; from Acme) is fastest in 2 of its 3 cases. In the median, it scored ")
                .contains("queue (new ReentrantLock(); from the JDK) is fastest in 1 of its 3 cases (");
        assertThat(browser.find(".unmeasured").getText())
                .contains(
                        "ticket (a TicketLock): contend run locks --profile full -p impl=all",
                        "The benchmark cache: contend run locks --profile full");
        assertThat(browser.find("#view").getText())
                .contains("Threads take one lock", "contend run queues", "Which queue is fastest?");
    }

    @Test
    void aWinnerOfTheFewCasesThatItRanInDoesNotHeadTheAnswer() throws IOException {
        browser.open(Pages.of(Pages.withASpecialist()), "");
        assertThat(browser.find(".conclusion").getText())
                .startsWith("spin is fastest in 2 of its 7 cases.")
                .contains("special is fastest in 3 of its 3 cases", "Cases without a winner: 2 tied");
    }

    @Test
    void theFiltersComeBeforeTheAnswersAndTheSplittingOfCharts() throws IOException {
        String chosen = "contender=c02&contender=c05&contender=c11";
        browser.open(Pages.of(Pages.twelve()), chosen);
        assertThat(browser.find(".headline").getText()).isEqualTo("c11 is fastest in 2 of 2 cases.");
        browser.open(Pages.of(Pages.twelve()), "contender=c02&contender=c05&threads=1");
        assertThat(browser.find(".headline").getText())
                .startsWith("c05 is fastest: 2.50x as fast as c02 (95% interval ");
        browser.open(Pages.of(Pages.twelve()), "view=charts");
        assertThat(browser.texts("figure h4")).anyMatch(title -> title.endsWith("by threads (2 of 2)"));
        browser.open(Pages.of(Pages.twelve()), "view=charts&" + chosen);
        browser.drawCharts();
        assertThat(browser.texts("figure h4"))
                .noneMatch(title -> title.contains(" of 2)"))
                .filteredOn(title -> title.endsWith("by threads"))
                .hasSize(1);
        assertThat(browser.texts(".chart"))
                .allSatisfy(
                        text -> assertThat(text).contains("c02", "c05", "c11").doesNotContain("c12", "c01"));
        browser.press("Results");
        assertThat(browser.find("#view .heading button").getText()).isEqualTo("Download results.csv, unfiltered");
    }

    @Test
    void aChangeShowsBothSidesAndClosingItLeavesNoStepBehind() throws IOException {
        browser.open(Pages.comparison(), "view=environment");
        browser.press("Answer");
        browser.find("tbody button").click();
        browser.find("dialog[open] .chart svg");
        assertThat(browser.texts("dialog .chart text")).contains("base", "new");
        assertThat(browser.texts("dialog td[data-heading=Side]"))
                .startsWith("base")
                .endsWith("new");
        browser.press("Close");
        Browser.await(() -> !browser.driver().getCurrentUrl().contains("result="), "the result to close");
        browser.driver().navigate().back();
        browser.find("#environment:not([hidden])");

        browser.open(Pages.comparison(), "view=charts&find=slowest");
        browser.find(".chart svg");
        assertThat(browser.texts(".chart").getFirst()).contains("A.slowest").doesNotContain("A.same");
    }

    @Test
    void aScriptsErrorAndABlockedFetchAreNoticed() throws IOException {
        browser.open(
                "<meta http-equiv='Content-Security-Policy' content=\"img-src 'none'\"><img src='data:,'><script>broken()</script>",
                "");
        List<String> seen = new ArrayList<>();
        Browser.await(
                () -> seen.addAll(browser.consoleMessages())
                        && seen.toString().contains("broken")
                        && seen.toString().contains("blocked"),
                "two complaints");
        browser.open(Pages.warmingUp(), "");
    }

    @Test
    void namesStayText() throws IOException {
        String text = "</script><!--<img src=x onerror=alert(1)>&lt;{a|b}{{x}}\"'";
        browser.open(Pages.naming(text), "");
        assertThat(browser.find("#source").getText()).isEqualTo(text);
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
