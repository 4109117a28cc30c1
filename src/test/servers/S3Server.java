
/**
 * S3 on loopback with one bucket, {@code lake}. Writes core-site.xml, then serves until standard
 * input ends.
 */
class S3Server {}
