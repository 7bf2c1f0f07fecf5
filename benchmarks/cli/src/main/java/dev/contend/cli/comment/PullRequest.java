package dev.contend.cli.comment;

import dev.contend.harness.model.input.InputException;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A pull request and its comments, through GitHub's REST API. No redirect is followed, so the token goes nowhere else. */
final class PullRequest implements AutoCloseable {
    private static final Duration TIME_LIMIT = Duration.ofSeconds(30);
    private static final int PAGE = 100;

    private final HttpClient client =
            HttpClient.newBuilder().connectTimeout(TIME_LIMIT).build();
    private final String api;
    private final String repository;
    private final long number;
    private final String token;

    /** The token lacks the right, as that of Dependabot's pull requests does. */
    static final class Forbidden extends IOException {
        private static final long serialVersionUID = 1;
    }

    PullRequest(String api, String repository, long number, String token) {
        this.api = api;
        this.repository = "/repos/" + repository;
        this.number = number;
        this.token = token;
    }

    String head() throws IOException, InterruptedException {
        return send("GET", repository + "/pulls/" + number, null)
                .at("/head/sha")
                .asString("");
    }

    /** The first that begins with the marker and was written with a token like ours: anyone can copy the marker. */
    OptionalLong ownComment(String marker) throws IOException, InterruptedException {
        Predicate<JsonNode> isOurs = author();
        for (int page = 1; ; page++) {
            JsonNode comments = send(
                    "GET", repository + "/issues/" + number + "/comments?per_page=" + PAGE + "&page=" + page, null);
            OptionalLong own = comments.valueStream()
                    .filter(comment -> comment.path("body").asString("").startsWith(marker.strip())
                            && isOurs.test(comment.path("user")))
                    .mapToLong(comment -> comment.path("id").asLong())
                    .findFirst();
            if (own.isPresent() || comments.size() < PAGE) {
                return own;
            }
        }
    }

    private Predicate<JsonNode> author() throws IOException, InterruptedException {
        try {
            JsonNode login = send("GET", "/user", null).path("login");
            return user -> user.path("login").equals(login);
        } catch (Forbidden notAPerson) {
            // The job's own token belongs to an app, and may not ask which.
            return user -> user.path("type").asString("").equals("Bot");
        }
    }

    void write(OptionalLong existing, String markdown) throws IOException, InterruptedException {
        if (existing.isPresent()) {
            send("PATCH", repository + "/issues/comments/" + existing.getAsLong(), markdown);
        } else {
            send("POST", repository + "/issues/" + number + "/comments", markdown);
        }
    }

    private JsonNode send(String method, String path, @Nullable String markdown)
            throws IOException, InterruptedException {
        HttpRequest request = HttpRequest.newBuilder(URI.create(api + path))
                .timeout(TIME_LIMIT)
                .header("Accept", "application/vnd.github+json")
                .header("Content-Type", "application/json")
                .header("Authorization", "Bearer " + token)
                .method(
                        method,
                        markdown == null
                                ? HttpRequest.BodyPublishers.noBody()
                                : HttpRequest.BodyPublishers.ofString(
                                        JsonMapper.shared().writeValueAsString(Map.of("body", markdown))))
                .build();
        HttpResponse<String> response;
        try {
            response = client.send(request, HttpResponse.BodyHandlers.ofString());
        } catch (IOException e) {
            throw new InputException("Cannot reach " + api + " (" + e + "). The verdict is in the job's summary.", e);
        }
        if (response.statusCode() == 403) {
            throw new Forbidden();
        }
        if (response.statusCode() / 100 != 2) {
            throw new InputException("GitHub answered " + response.statusCode() + " to " + method + " " + path
                    + ". Check GITHUB_TOKEN. The verdict is in the job's summary.");
        }
        return JsonMapper.shared().readTree(response.body());
    }

    @Override
    public void close() {
        client.close();
    }
}
