import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import org.gaul.s3proxy.S3Proxy;
import org.gaul.s3proxy.auth.AuthenticationType;
import org.gaul.s3proxy.nio2blob.FilesystemNio2BlobStore;

/**
 * S3 on loopback, with the bucket {@code lake}. Writes core-site.xml, then serves until standard
 * input ends.
 */
class S3Server {
  private static final String SITE =
      """
      <configuration>
        <property><name>fs.s3a.endpoint</name><value>http://127.0.0.1:%d</value></property>
        <property><name>fs.s3a.endpoint.region</name><value>us-east-1</value></property>
        <property><name>fs.s3a.path.style.access</name><value>true</value></property>
        <property><name>fs.s3a.access.key</name><value>test-key</value></property>
        <property><name>fs.s3a.secret.key</name><value>test-secret</value></property>
        <property>
          <name>fs.s3a.aws.credentials.provider</name>
          <value>org.apache.hadoop.fs.s3a.SimpleAWSCredentialsProvider</value>
        </property>
      </configuration>
      """;

  public static void main(String[] arguments) throws Exception {
    Path buckets = Files.createDirectories(Path.of("buckets/lake").toAbsolutePath()).getParent();
    S3Proxy server =
        S3Proxy.builder()
            .blobStore(new FilesystemNio2BlobStore(buckets.toString()))
            .endpoint(URI.create("http://127.0.0.1:0"))
            .awsAuthentication(AuthenticationType.AWS_V2_OR_V4, "test-key", "test-secret")
            .build();
    server.start();
    Files.writeString(Path.of(arguments[0], "core-site.xml"), SITE.formatted(server.getPort()));
    System.out.println("ready");

    System.in.readAllBytes();
    System.exit(0);
  }
}
