package dev.sluice.table;

import dev.sluice.support.SluiceException;
import dev.sluice.support.Text;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import org.apache.hadoop.fs.CommonPathCapabilities;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FSDataOutputStreamBuilder;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;

/**
 * The one atomic step of a commit: a file appears whole, and only if there is none of its name.
 * Each kind of storage has its own way to do that.
 */
enum ExclusiveCreate {
  /** A local rename would replace the target; a link does not. */
  LINK {
    @Override
    void put(FileSystem fs, LogEntry entry, Path draft, Path target) throws IOException {
      fs.mkdirs(target.getParent());
      try {
        Files.createLink(local(target), local(draft));
      } catch (FileAlreadyExistsException e) {
        return;
      }
      flush(fs, target.getParent());
    }

    @Override
    void flush(FileSystem fs, Path path) throws IOException {
      try (FileChannel file = FileChannel.open(local(path))) {
        file.force(true);
      }
    }
  },

  /** As on HDFS, where a rename is atomic and refuses an existing target. */
  RENAME {
    @Override
    void put(FileSystem fs, LogEntry entry, Path draft, Path target) throws IOException {
      fs.mkdirs(target.getParent());
      fs.rename(draft, target);
    }
  },

  /** An object store renames by copying, but can make an upload depend on a free name. */
  CONDITIONAL_PUT {
    @Override
    void put(FileSystem fs, LogEntry entry, Path draft, Path target) throws IOException {
      FSDataOutputStreamBuilder<?, ?> upload = fs.createFile(target);
      FSDataOutputStream out = upload.recursive().must(IF_ABSENT, true).build();
      try {
        LogWriter.write(entry, out);
      } catch (IOException | RuntimeException e) {
        out.abort(); // Closing would publish half an entry.
        throw e;
      }
      out.close();
    }
  };

  private static final String IF_ABSENT = "fs.option.create.conditional.overwrite";
  private static final String SINGLE_WRITER = "sluice.singleWriter";

  static ExclusiveCreate on(TableDirectory table) throws IOException {
    FileSystem fs = table.fs();
    if (fs instanceof RawLocalFileSystem) {
      return LINK;
    } else if (fs.hasPathCapability(table.root(), IF_ABSENT)) {
      return CONDITIONAL_PUT;
    } else if (fs.hasPathCapability(table.root(), CommonPathCapabilities.ABORTABLE_STREAM)
        && !table.hadoop().getBoolean(SINGLE_WRITER, false)) {
      throw new SluiceException(
          Text.format(
              "Cannot commit safely to %s: this object store connector has no conditional create,"
                  + " so of two runs at once, one could be lost. Use Hadoop 3.4.2 or later, or, if"
                  + " runs never overlap, pass --conf spark.hadoop.%s=true.",
              table, SINGLE_WRITER));
    }
    return RENAME;
  }

  /**
   * Tries to create {@code target} from the entry, of which {@code draft} is a complete copy.
   * Whether it returns or throws, only reading the target tells who won.
   */
  abstract void put(FileSystem fs, LogEntry entry, Path draft, Path target) throws IOException;

  /** Makes a closed file or a directory outlast a power cut. Servers see to that themselves. */
  void flush(FileSystem fs, Path path) throws IOException {}

  private static java.nio.file.Path local(Path path) {
    return java.nio.file.Path.of(path.toUri().getPath());
  }
}
