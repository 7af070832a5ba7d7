package dev.linfit.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.security.auth.module.UnixSystem;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Headless Chromium on local files, driven by the DevTools protocol over a pipe. */
final class Browser implements AutoCloseable {
  private static final ObjectMapper JSON = new ObjectMapper();

  private final Process process;
  private final List<JsonNode> events = new ArrayList<>();
  private String session;
  private int lastId;

  /** The program that -Dlinfit.chromium names, or else Chromium on the PATH. */
  static Optional<Path> find() {
    String setting = System.getProperty("linfit.chromium");
    if (setting != null) {
      // Not checked, so that a test that was asked for fails rather than being skipped.
      return Optional.of(Path.of(setting));
    }
    Stream<Path> candidates =
        Stream.of(System.getenv("PATH").split(File.pathSeparator))
            .flatMap(dir -> Stream.of(Path.of(dir, "chromium"), Path.of(dir, "chromium-browser")));
    return candidates.filter(Files::isExecutable).findFirst();
  }

  Browser(Path program, Path profile) throws IOException {
    // Chromium reads descriptor 3 and writes to 4, which only a shell can hand it.
    List<String> command =
        new ArrayList<>(
            List.of(
                "sh",
                "-c",
                "exec \"$@\" 3<&0 4>&1 </dev/null >/dev/null",
                "sh",
                program.toString(),
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--remote-debugging-pipe",
                "--user-data-dir=" + profile));
    if (new UnixSystem().getUid() == 0) {
      // Chromium refuses to start its sandbox as root.
      command.add("--no-sandbox");
    }
    command.add("about:blank");
    process = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.DISCARD).start();
    // A browser that hangs would otherwise block a read for ever.
    CompletableFuture.delayedExecutor(3, TimeUnit.MINUTES).execute(this::kill);
    String target =
        call("Target.createTarget", Map.of("url", "about:blank")).get("targetId").asText();
    session =
        call("Target.attachToTarget", Map.of("targetId", target, "flatten", true))
            .get("sessionId")
            .asText();
    for (String domain : List.of("Page", "Runtime", "Log", "Network")) {
      call(domain + ".enable", Map.of());
    }
  }

  /** Loads a file in a window of this width, and forgets what earlier pages did. */
  void open(Path file, int width) throws IOException {
    call(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", width, "height", 900, "deviceScaleFactor", 1, "mobile", false));
    events.clear();
    call("Page.navigate", Map.of("url", file.toUri().toString()));
    while (events("Page.loadEventFired").isEmpty()) {
      events.add(read());
    }
    evaluate("0");
  }

  JsonNode evaluate(String expression) throws IOException {
    JsonNode answer =
        call("Runtime.evaluate", Map.of("expression", expression, "returnByValue", true));
    if (answer.has("exceptionDetails")) {
      throw new IOException(answer.toString());
    }
    return answer.at("/result/value");
  }

  /** All that the page or the browser wrote to the console. */
  List<String> console() {
    return Stream.of("Runtime.consoleAPICalled", "Runtime.exceptionThrown", "Log.entryAdded")
        .flatMap(method -> events(method).stream())
        .map(JsonNode::toString)
        .toList();
  }

  /** The address of each request, the page's own among them. */
  List<String> requests() {
    return events("Network.requestWillBeSent").stream()
        .map(event -> event.at("/params/request/url").asText())
        .filter(url -> !url.startsWith("data:"))
        .toList();
  }

  private List<JsonNode> events(String method) {
    return events.stream().filter(event -> event.path("method").asText().equals(method)).toList();
  }

  private JsonNode call(String method, Map<String, Object> parameters) throws IOException {
    Map<String, Object> message =
        new HashMap<>(Map.of("id", ++lastId, "method", method, "params", parameters));
    if (session != null) {
      message.put("sessionId", session);
    }
    process.getOutputStream().write((JSON.writeValueAsString(message) + '\0').getBytes(UTF_8));
    process.getOutputStream().flush();
    JsonNode answer = read();
    for (; answer.path("id").asInt() != lastId; answer = read()) {
      events.add(answer);
    }
    if (answer.has("error")) {
      throw new IOException(method + ": " + answer.get("error"));
    }
    return answer.get("result");
  }

  private JsonNode read() throws IOException {
    InputStream in = process.getInputStream();
    ByteArrayOutputStream message = new ByteArrayOutputStream();
    for (int next = in.read(); next != 0; next = in.read()) {
      if (next < 0) {
        throw new IOException("Chromium ended before it answered");
      }
      message.write(next);
    }
    return JSON.readTree(message.toByteArray());
  }

  private void kill() {
    process.descendants().forEach(ProcessHandle::destroyForcibly);
    process.destroyForcibly();
  }

  @Override
  public void close() throws IOException {
    // Chromium exits when its pipe closes; its helpers must be gone before the profile is deleted.
    List<ProcessHandle> helpers = process.descendants().toList();
    process.getOutputStream().close();
    process.onExit().join();
    helpers.forEach(ProcessHandle::destroyForcibly);
  }
}
