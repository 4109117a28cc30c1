package dev.sluice.support;

import java.io.File;
import java.io.FileNotFoundException;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;

/**
 * The local disk. Hadoop's own writes {@code .crc} files, forks {@code chmod} for each file, turns
 * a full disk into an {@link Error}, and falls back to copying when a rename fails.
 */
final class LocalFiles extends RawLocalFileSystem {
  private static final long BLOCK_BYTES = 32 << 20;
  private static final Statistics STATISTICS = new Statistics("file");

  LocalFiles(Configuration hadoop) {
    setConf(hadoop);
    statistics = STATISTICS;
  }

  @Override
  public String getScheme() {
    return "file";
  }

  @Override
  public FileStatus getFileStatus(Path path) throws IOException {
    return status(makeQualified(path), pathToFile(path).toPath());
  }

  @Override
  public FileStatus[] listStatus(Path path) throws IOException {
    FileStatus parent = getFileStatus(path);
    if (!parent.isDirectory()) {
      return new FileStatus[] {parent};
    }
    List<FileStatus> children = new ArrayList<>();
    try (DirectoryStream<java.nio.file.Path> files =
        Files.newDirectoryStream(pathToFile(path).toPath())) {
      for (java.nio.file.Path file : files) {
        try {
          children.add(status(new Path("file", null, file.toString()), file));
        } catch (FileNotFoundException e) {
          // Removed since it was listed, or a dangling link.
        }
      }
    } catch (NoSuchFileException e) {
      throw missing(path);
    }
    return children.toArray(FileStatus[]::new);
  }

  @Override
  public boolean mkdirs(Path path) throws IOException {
    File directory = pathToFile(path);
    if (!directory.isDirectory()) {
      Files.createDirectories(directory.toPath());
    }
    return true;
  }

  @Override
  public boolean mkdirs(Path path, FsPermission permission) throws IOException {
    return mkdirs(path);
  }

  /** Atomic, and replaces a file at {@code to}. */
  @Override
  public boolean rename(Path from, Path to) throws IOException {
    try {
      Files.move(
          pathToFile(from).toPath(), pathToFile(to).toPath(), StandardCopyOption.ATOMIC_MOVE);
      return true;
    } catch (NoSuchFileException e) {
      return false;
    }
  }

  /** Hadoop's own would empty a directory that was filled just after it had looked. */
  @Override
  public boolean delete(Path path, boolean recursive) throws IOException {
    java.nio.file.Path file = pathToFile(path).toPath();
    if (recursive) {
      return super.delete(path, true);
    }
    // A link to a directory could be removed however much is in it.
    return !(Files.isSymbolicLink(file) && Files.isDirectory(file)) && Files.deleteIfExists(file);
  }

  @Override
  protected OutputStream createOutputStreamWithMode(
      Path path, boolean append, FsPermission permission) throws IOException {
    return new FileOutputStream(pathToFile(path), append);
  }

  private static FileStatus status(Path path, java.nio.file.Path file) throws IOException {
    try {
      BasicFileAttributes facts = Files.readAttributes(file, BasicFileAttributes.class);
      long modified = facts.lastModifiedTime().toMillis();
      return new FileStatus(facts.size(), facts.isDirectory(), 1, BLOCK_BYTES, modified, path);
    } catch (AccessDeniedException e) {
      throw e;
    } catch (FileSystemException e) {
      throw (FileNotFoundException) missing(path).initCause(e);
    }
  }

  private static FileNotFoundException missing(Path path) {
    return new FileNotFoundException(Storage.display(path) + " does not exist");
  }
}
