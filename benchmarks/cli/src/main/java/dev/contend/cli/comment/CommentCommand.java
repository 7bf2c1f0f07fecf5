package dev.contend.cli.comment;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.contend.cli.common.ExitCode;
import dev.contend.cli.common.Terminal;
import dev.contend.harness.analysis.compare.Verdict;
import dev.contend.harness.model.input.InputException;
import dev.contend.harness.report.text.ComparisonWords;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

@Command(
        name = "comment",
        description =
                "In GitHub Actions, keep a check's verdict in one comment on the pull request. Needs GITHUB_TOKEN.")
@SuppressWarnings("NullAway.Init") // picocli sets the required argument.
public final class CommentCommand implements Callable<Integer> {
    /** GitHub refuses more than 65,536 characters. */
    private static final int MOST_CHARACTERS = 65_000;

    /** A pass with none of these is no news. */
    private static final List<Verdict> NEWS = List.of(Verdict.IMPROVED, Verdict.ACCEPTED);

    private final Terminal terminal;
    private final Map<String, String> environment;

    @Parameters(paramLabel = "DIR", description = "The folder of a check.")
    private Path folder;

    @Option(
            names = "--key",
            paramLabel = "NAME",
            description = "Sets this job's comment apart from those of other jobs, such as shards.")
    private String key = "";

    public CommentCommand(Terminal terminal, Map<String, String> environment) {
        this.terminal = terminal;
        this.environment = environment;
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        terminal.tell(comment());
        return ExitCode.OK;
    }

    /** Returns what it did. */
    private String comment() throws IOException, InterruptedException {
        if (variable("GITHUB_EVENT_NAME").equals("pull_request_target")) {
            throw new InputException(
                    "Under pull_request_target, a fork's code would run beside a token that may write. Use pull_request.");
        }
        JsonNode pull = read(Path.of(variable("GITHUB_EVENT_PATH"))).path("pull_request");
        String repository = variable("GITHUB_REPOSITORY");
        if (pull.isMissingNode()) {
            return "No comment: this is not a pull request.";
        }
        if (!pull.at("/head/repo/full_name").asString("").equalsIgnoreCase(repository)) {
            return "No comment: a pull request from a fork may not write. The verdict is in the job's summary.";
        }
        try (var request = new PullRequest(
                variable("GITHUB_API_URL"), repository, pull.path("number").asLong(), variable("GITHUB_TOKEN"))) {
            return request.head().equals(pull.at("/head/sha").asString(""))
                    ? update(request)
                    : "No comment: the pull request has a newer commit.";
        } catch (PullRequest.Forbidden e) {
            return "No comment: the token may not write one. Give the job 'pull-requests: write'. The verdict is in the job's summary.";
        }
    }

    private String update(PullRequest request) throws IOException, InterruptedException {
        String marker = "<!-- contend " + URLEncoder.encode(key, UTF_8) + " -->\n";
        OptionalLong existing = request.ownComment(marker);
        Path verdict = folder.resolve("comparison.json");
        boolean judged = Files.exists(verdict);
        if (existing.isEmpty() && !(judged && isNews(read(verdict)))) {
            return judged ? "No comment: there is nothing to say." : "No comment: " + folder + " holds no verdict.";
        }
        request.write(
                existing,
                marker
                        + (judged
                                ? shortened(Files.readString(folder.resolve("comparison.md")))
                                : "### Benchmarks: NO VERDICT\n\nThe latest check ended in an error. See the job's log.\n"));
        return existing.isEmpty() ? "Commented on the pull request." : "Updated the comment on the pull request.";
    }

    private static JsonNode read(Path file) {
        try {
            return JsonMapper.shared().readTree(file);
        } catch (JacksonException e) {
            throw new InputException(
                    file + " cannot be read as JSON: "
                            + e.getOriginalMessage().lines().findFirst().orElse(""),
                    e);
        }
    }

    private static boolean isNews(JsonNode comparison) {
        return !comparison.path("passed").asBoolean(false)
                || NEWS.stream()
                        .anyMatch(verdict -> comparison
                                        .path("counts")
                                        .path(ComparisonWords.of(verdict))
                                        .asInt(0)
                                > 0);
    }

    /** What failed comes first, so the end can go. */
    private static String shortened(String markdown) {
        if (markdown.length() <= MOST_CHARACTERS) {
            return markdown;
        }
        int fold = markdown.lastIndexOf("\n<details>", MOST_CHARACTERS);
        return markdown.substring(0, fold > 0 ? fold : markdown.lastIndexOf('\n', MOST_CHARACTERS))
                + "\n\nThe rest is in the job's summary.\n";
    }

    private String variable(String name) {
        String value = environment.getOrDefault(name, "");
        if (value.isBlank()) {
            throw new InputException(
                    name
                            + " is not set. 'contend comment' is for a job in GitHub Actions, which must pass it GITHUB_TOKEN.");
        }
        return value.strip();
    }
}
