package dev.sluice.cluster;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import org.apache.hadoop.fs.FileSystem;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class S3IT {
  private static Server server;
  private static RemoteTables bucket;

  @BeforeAll
  static void start(@TempDir Path directory) throws IOException {
    server = Server.s3(directory);
    bucket =
        new RemoteTables(
            FileSystem.newInstance(URI.create("s3a://lake"), server.hadoop()),
            new Shell(directory).set("HADOOP_CONF_DIR", server.siteDirectory()),
            directory);
  }

  @AfterAll
  static void stop() throws Exception {
    bucket.fs().close();
    server.stop();
  }

  @Test
  void rerunsAppendsCompactsAndReplaces() throws IOException {
    bucket.checkRerunsAndModes();
  }

  @Test
  void runsAtTheSameTimeWriteEachRowOnce() throws IOException {
    bucket.checkRunsAtTheSameTime();
  }
}
