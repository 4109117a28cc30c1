package dev.sluice.input;

import dev.sluice.support.Storage;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/**
 * A file or directory met while listing. Local ones are asked for through NIO, because Hadoop makes
 * several system calls for each and does not see symbolic links.
 *
 * @param identity equal for all names of one file
 */
record Node(
    String path, String identity, boolean isDirectory, long sizeBytes, long modifiedMillis) {
  private static final String LOCAL = "file:";

  /** What is at a qualified path, if anything. */
  static Optional<Node> at(String path, Configuration hadoop) throws IOException {
    if (path.startsWith(LOCAL)) {
      java.nio.file.Path file = local(path);
      return Files.exists(file) ? Optional.of(followed(path, file)) : Optional.empty();
    }
    try {
      Path location = new Path(path);
      return Optional.of(of(Storage.of(location, hadoop).getFileStatus(location)));
    } catch (FileNotFoundException e) {
      return Optional.empty();
    }
  }

  String name() {
    return Picker.lastName(path);
  }

  String pathOf(String child) {
    return join(path, child);
  }

  boolean isAlias() {
    return !path.equals(identity);
  }

  InputFile toFile() {
    return new InputFile(path, sizeBytes, modifiedMillis, 0);
  }

  List<Node> children(Configuration hadoop) throws IOException {
    List<Node> children = new ArrayList<>();
    if (path.startsWith(LOCAL)) {
      try (DirectoryStream<java.nio.file.Path> files = Files.newDirectoryStream(local(path))) {
        for (java.nio.file.Path file : files) {
          children.add(localChild(file));
        }
      }
    } else {
      Path location = new Path(path);
      for (FileStatus status : Storage.of(location, hadoop).listStatus(location)) {
        children.add(of(status));
      }
    }
    return children;
  }

  private Node localChild(java.nio.file.Path file) throws IOException {
    String name = file.getFileName().toString();
    String child = pathOf(name);
    try {
      BasicFileAttributes facts =
          Files.readAttributes(file, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
      return facts.isSymbolicLink()
          ? followed(child, file)
          : of(child, isAlias() ? join(identity, name) : child, facts);
    } catch (java.nio.file.NoSuchFileException e) {
      return new Node(
          child, child, false, 0, 0); // A dangling link, or just renamed: nothing to read.
    }
  }

  private static Node followed(String path, java.nio.file.Path file) throws IOException {
    BasicFileAttributes facts = Files.readAttributes(file, BasicFileAttributes.class);
    return of(path, facts.isOther() ? path : LOCAL + file.toRealPath(), facts);
  }

  private static Node of(String path, String identity, BasicFileAttributes facts) {
    long sizeBytes = facts.isOther() ? -1 : facts.size();
    return new Node(
        path, identity, facts.isDirectory(), sizeBytes, facts.lastModifiedTime().toMillis());
  }

  private static Node of(FileStatus status) {
    String path = status.getPath().toString();
    return new Node(
        path, path, status.isDirectory(), status.getLen(), status.getModificationTime());
  }

  /** Whether this is a pipe, socket or device. */
  boolean isSpecial() {
    return sizeBytes < 0;
  }

  private static String join(String directory, String name) {
    return directory.endsWith("/") ? directory + name : directory + "/" + name;
  }

  private static java.nio.file.Path local(String path) {
    return java.nio.file.Path.of(path.substring(LOCAL.length()));
  }
}
