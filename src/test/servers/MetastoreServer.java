import java.io.OutputStream;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.metastore.HiveMetaStore;
import org.apache.hadoop.hive.metastore.RetryingHMSHandler;
import org.apache.hadoop.hive.metastore.TUGIBasedProcessor;
import org.apache.hadoop.hive.thrift.TUGIContainingTransport;
import org.apache.thrift.server.TThreadPoolServer;
import org.apache.thrift.transport.TServerSocket;

/**
 * A Thrift metastore on loopback, which Hive's own main class cannot bind to. Writes hive-site.xml,
 * then serves until standard input ends.
 */
class MetastoreServer {
  public static void main(String[] arguments) throws Exception {
    HiveConf settings = new HiveConf();
    settings.set("datanucleus.schema.autoCreateAll", "true");
    settings.set("hive.metastore.schema.verification", "false");
    settings.set("hive.metastore.warehouse.dir", Path.of("warehouse").toUri().toString());
    var handler =
        RetryingHMSHandler.getProxy(
            settings, new HiveMetaStore.HMSHandler("test", settings, false), false);

    TServerSocket socket = new TServerSocket(new InetSocketAddress("127.0.0.1", 0));
    TThreadPoolServer server =
        new TThreadPoolServer(
            new TThreadPoolServer.Args(socket)
                .processor(new TUGIBasedProcessor<>(handler))
                .transportFactory(new TUGIContainingTransport.Factory()));
    new Thread(server::serve).start();

    Configuration client = new Configuration(false);
    client.set(
        "hive.metastore.uris", "thrift://127.0.0.1:" + socket.getServerSocket().getLocalPort());
    try (OutputStream out = Files.newOutputStream(Path.of(arguments[0], "hive-site.xml"))) {
      client.writeXml(out);
    }
    System.out.println("ready");

    System.in.readAllBytes();
    System.exit(0);
  }
}
