package dev.sluice.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.cli.Main;
import java.io.BufferedReader;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The {@code stream} command in a JVM of its own, on a free loopback port. */
public record StreamProcess(Process process, int port) implements AutoCloseable {
  private static final Path CONF = Path.of(System.getProperty("sluice.home", ""), "conf");

  /** Returns once it listens. Its standard error goes on to ours. */
  public static StreamProcess start(List<String> jvmOptions, Path table, String... options)
      throws IOException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.add("@" + CONF.resolve("jvm.options"));
    command.add("@" + CONF.resolve("launcher.options"));
    command.addAll(jvmOptions);
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), Main.class.getName()));
    command.addAll(List.of("stream", "tcp://127.0.0.1:0", "--to", table.toString()));
    command.addAll(List.of(options));
    Process process = new ProcessBuilder(command).start();
    BufferedReader err = process.errorReader(UTF_8);
    for (String line = err.readLine(); line != null; line = err.readLine()) {
      if (line.startsWith("Streaming from")) {
        Thread echo = new Thread(() -> err.lines().forEach(System.err::println));
        echo.setDaemon(true);
        echo.start();
        return new StreamProcess(process, portOf(line));
      }
      System.err.println(line);
    }
    throw new IOException("The stream did not start.");
  }

  public static int portOf(String address) {
    return Integer.parseInt(address.substring(address.lastIndexOf(':') + 1));
  }

  public static Socket connect(int port) throws IOException {
    return new Socket(InetAddress.getLoopbackAddress(), port);
  }

  /** Sends as {@code nc -N} does. Returns if the stream has acknowledged, and throws otherwise. */
  public static void send(int port, byte[] bytes) throws IOException {
    try (Socket socket = connect(port)) {
      socket.getOutputStream().write(bytes);
      awaitAcknowledgement(socket);
    }
  }

  public static void awaitAcknowledgement(Socket socket) throws IOException {
    socket.shutdownOutput();
    if (socket.getInputStream().read() >= 0) {
      throw new IOException("A stream never answers.");
    }
  }

  /** Sends SIGTERM and returns the exit status. */
  public int terminate() throws InterruptedException {
    process.toHandle().destroy();
    return process.waitFor();
  }

  /** Sends SIGKILL. */
  @Override
  public void close() {
    process.toHandle().destroyForcibly();
    process.onExit().join();
  }
}
