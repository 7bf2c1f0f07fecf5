package dev.contend.harness.report.page;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.firefox.FirefoxDriver;
import org.openqa.selenium.firefox.FirefoxOptions;
import org.openqa.selenium.firefox.GeckoDriverService;
import org.openqa.selenium.remote.RemoteWebDriver;

/**
 * Starts a headless browser that can resolve no host name. With the driver and the port given, Selenium neither downloads
 * the one nor probes for the other on every interface.
 */
enum BrowserKind {
    CHROMIUM {
        @Override
        RemoteWebDriver start(Path downloads, boolean dark) throws IOException {
            var options = new ChromeOptions()
                    .setBinary(program("chromium", "chromium-browser"))
                    .enableBiDi()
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
                            "--disable-features=MediaRouter",
                            "--blink-settings=preferredColorScheme=" + (dark ? 0 : 1))
                    .setExperimentalOption(
                            "prefs",
                            Map.of(
                                    "download.default_directory",
                                    downloads.toString(),
                                    "profile.default_content_setting_values.automatic_downloads",
                                    1));
            if (System.getProperty("user.name").equals("root")) {
                options.addArguments("--no-sandbox");
            }
            return new ChromeDriver(
                    new ChromeDriverService.Builder()
                            .usingDriverExecutable(program("chromedriver"))
                            .usingPort(freePort())
                            .build(),
                    options);
        }
    },
    FIREFOX {
        @Override
        RemoteWebDriver start(Path downloads, boolean dark) throws IOException {
            var options = new FirefoxOptions()
                    .setBinary(program("firefox", "firefox-esr").toPath())
                    .enableBiDi()
                    .addArguments("-headless")
                    .addPreference("network.dns.disabled", true)
                    .addPreference("network.captive-portal-service.enabled", false)
                    .addPreference("network.connectivity-service.enabled", false)
                    .addPreference("network.proxy.type", 0)
                    .addPreference("layout.css.prefers-color-scheme.content-override", dark ? 0 : 1)
                    .addPreference("browser.download.folderList", 2)
                    .addPreference("browser.download.alwaysOpenPanel", false)
                    .addPreference("browser.download.viewableInternally.enabledTypes", "")
                    .addPreference("browser.download.dir", downloads.toString());
            return new FirefoxDriver(
                    new GeckoDriverService.Builder()
                            .usingDriverExecutable(program("geckodriver"))
                            .usingPort(freePort())
                            .withWebSocketPort(freePort())
                            .build(),
                    options);
        }
    };

    abstract RemoteWebDriver start(Path downloads, boolean dark) throws IOException;

    /** Skips the calling tests if it is not on the PATH, unless this is CI. */
    private static File program(String... names) {
        Optional<File> found = Stream.of(names)
                .flatMap(name -> Stream.of(System.getenv("PATH").split(File.pathSeparator))
                        .map(folder -> new File(folder, name)))
                .filter(File::canExecute)
                .findFirst();
        assumeTrue(found.isPresent() || System.getenv("CI") != null, "needs " + names[0]);
        return found.orElseThrow();
    }

    private static int freePort() throws IOException {
        try (var socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }
}
