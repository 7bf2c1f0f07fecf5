package dev.contend.cli.comment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.contend.cli.common.Terminal;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;
import tools.jackson.databind.json.JsonMapper;

/** Against a stand-in for GitHub on loopback. */
class CommentCommandTest {
    private static final String FAILED = "{\"passed\": false}";
    private static final String PASSED = "{\"passed\": true, \"counts\": {\"unaffected\": 3}}";

    @TempDir
    Path folder;

    private final List<Comment> comments = new CopyOnWriteArrayList<>();
    private final List<String> requests = new CopyOnWriteArrayList<>();
    private final Map<String, String> environment = new HashMap<>();
    private volatile String head = "abc";
    private volatile int statusOfWrites = 200;
    private HttpServer server;

    record Comment(int id, String body, Map<String, String> user) {}

    @BeforeEach
    void start() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0), 0);
        server.createContext("/", this::answer);
        server.start();
        environment.putAll(Map.of(
                "GITHUB_API_URL", "http://127.0.0.1:" + server.getAddress().getPort(),
                "GITHUB_EVENT_NAME", "pull_request",
                "GITHUB_EVENT_PATH", folder.resolve("event.json").toString(),
                "GITHUB_REPOSITORY", "acme/parser",
                "GITHUB_TOKEN", "made-up"));
        comeFrom("acme/parser");
    }

    @AfterEach
    void stop() {
        server.stop(0);
    }

    private void answer(HttpExchange exchange) throws IOException {
        String request = exchange.getRequestMethod() + " " + exchange.getRequestURI();
        requests.add(request);
        String last = request.replaceFirst(".*[/=]", "");
        int status = 200;
        Object body = Map.of();
        if (!"Bearer made-up".equals(exchange.getRequestHeaders().getFirst("Authorization"))) {
            status = 401;
        } else if (request.equals("GET /user")) {
            status = 403;
        } else if (request.equals("GET /repos/acme/parser/pulls/7")) {
            body = Map.of("head", Map.of("sha", head));
        } else if (request.startsWith("GET /repos/acme/parser/issues/7/comments?per_page=100&page=")) {
            body = comments.stream()
                    .skip(100L * (Integer.parseInt(last) - 1))
                    .limit(100)
                    .toList();
        } else if (statusOfWrites != 200) {
            status = statusOfWrites;
        } else if (request.equals("POST /repos/acme/parser/issues/7/comments")) {
            comments.add(written(comments.size(), exchange));
        } else if (request.startsWith("PATCH /repos/acme/parser/issues/comments/")) {
            comments.set(Integer.parseInt(last), written(Integer.parseInt(last), exchange));
        } else {
            status = 404;
        }
        try (exchange) {
            exchange.sendResponseHeaders(status, 0);
            exchange.getResponseBody().write(JsonMapper.shared().writeValueAsBytes(body));
        }
    }

    private static Comment written(int id, HttpExchange exchange) {
        String body = JsonMapper.shared()
                .readTree(exchange.getRequestBody())
                .get("body")
                .asString();
        return new Comment(id, body, Map.of("type", "Bot"));
    }

    private void comeFrom(String repository) throws IOException {
        Files.writeString(folder.resolve("event.json"), """
                {"pull_request": {"number": 7, "head": {"sha": "abc", "repo": {"full_name": "%s"}}}}
                """.formatted(repository));
    }

    /** Returns what it says. */
    private String comment(String json, String markdown, String key) throws Exception {
        Files.writeString(folder.resolve("comparison.json"), json);
        Files.writeString(folder.resolve("comparison.md"), markdown);
        var said = new StringWriter();
        var terminal = new Terminal(new PrintWriter(said), new PrintWriter(said, true), false);
        CommandLine.populateCommand(new CommentCommand(terminal, environment), "--key", key, folder.toString())
                .call();
        return said.toString();
    }

    @Test
    void itIsQuietUntilThereIsNewsAndThenKeepsOneComment() throws Exception {
        assertThat(comment(PASSED, "fine", "a")).contains("nothing to say");
        assertThat(comments).isEmpty();

        comment(FAILED, "slower \"\u00e9\"", "a");
        assertThat(comments)
                .singleElement()
                .extracting(Comment::body)
                .asString()
                .endsWith("slower \"\u00e9\"");

        comment(PASSED, "mended", "a");
        assertThat(comments)
                .singleElement()
                .extracting(Comment::body)
                .asString()
                .endsWith("mended");

        comment("{\"passed\": true, \"counts\": {\"improved\": 1}}", "faster", "b --> c");
        assertThat(comments)
                .hasSize(2)
                .last()
                .extracting(Comment::body)
                .asString()
                .containsOnlyOnce("-->");
    }

    @Test
    void itsOwnCommentIsFoundBehindAPageOfCopies() throws Exception {
        comment(FAILED, "first", "a");
        String body = comments.removeFirst().body();
        IntStream.range(0, 120).forEach(id -> comments.add(new Comment(id, body, Map.of("type", "User"))));
        comments.add(new Comment(120, body, Map.of("type", "Bot")));

        comment(FAILED, "second", "a");

        assertThat(comments)
                .filteredOn(each -> !each.body().equals(body))
                .extracting(Comment::id)
                .containsExactly(120);
    }

    @Test
    void aForkNeverGetsARequest() throws Exception {
        comeFrom("other/parser");
        assertThat(comment(FAILED, "slower", "a")).contains("from a fork");

        environment.put("GITHUB_EVENT_NAME", "pull_request_target");
        assertThatThrownBy(() -> comment(FAILED, "slower", "a")).hasMessageContaining("Use pull_request.");
        assertThat(requests).isEmpty();
    }

    @Test
    void aVerdictOnAnOlderCommitIsDropped() throws Exception {
        head = "def";

        assertThat(comment(FAILED, "slower", "a")).contains("newer commit");
        assertThat(comments).isEmpty();
    }

    @Test
    void aLongVerdictLosesItsFoldedEnd() throws Exception {
        comment(FAILED, "slower\n\n<details>\n" + "row\n".repeat(20_000) + "</details>", "a");

        assertThat(comments.getFirst().body())
                .contains("slower", "job's summary")
                .doesNotContain("<details>");
    }

    @Test
    void aRefusalNamesItsRemedyAndNotTheToken() throws Exception {
        statusOfWrites = 403;
        assertThat(comment(FAILED, "slower", "a")).contains("pull-requests: write");

        environment.put("GITHUB_TOKEN", "expired");
        assertThatThrownBy(() -> comment(FAILED, "slower", "a"))
                .hasMessageContainingAll("401", "GITHUB_TOKEN")
                .hasMessageNotContaining("expired");
    }
}
