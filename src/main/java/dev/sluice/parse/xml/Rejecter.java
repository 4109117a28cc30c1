package dev.sluice.parse.xml;

import dev.sluice.input.DamagedInputException;
import dev.sluice.parse.ByteWindow;
import dev.sluice.parse.RecordOutput;
import dev.sluice.parse.xml.Recovery.Damage;
import dev.sluice.parse.xml.Tokens.Kind;
import java.io.IOException;

/** Rejects bad input and moves the cursor past it, unless it shows the whole file to be damaged. */
final class Rejecter {
  private final Cursor cursor;
  private final ByteWindow window;
  private final RecordOutput output;
  private final Context context;

  Rejecter(Cursor cursor, RecordOutput output, Context context) {
    this.cursor = cursor;
    this.window = cursor.window();
    this.output = output;
    this.context = context;
  }

  static DamagedInputException cutOff(String where) {
    return new DamagedInputException("its XML is cut off " + where);
  }

  /** Rejects the text between two offsets. */
  void reject(long from, long to, String reason) throws IOException {
    int start = cursor.indexOf(from);
    int end = cursor.indexOf(to);
    while (end > start && Scan.isSpace(window.bytes()[end - 1])) {
      end--;
    }
    output.reject(start, end, reason);
    cursor.moveTo(end);
    context.awaitsRoot = false;
  }

  /** As above, for what a fault was found in. */
  void reject(long from, Damage damage, Malformed fault, boolean ranOut) throws IOException {
    if (damage.stop() == Kind.NONE && !window.atEnd()) {
      // The window is full, and says so in the words that all formats use.
      window.refill(cursor.position());
    } else if (damage.stop() == Kind.NONE && isCutOff(cursor.indexOf(from), ranOut)) {
      throw cutOff("in what starts on line " + window.lineAt(cursor.indexOf(from)));
    } else if (damage.stop() == Kind.DECLARATION) {
      context.leave(0);
    }
    reject(
        from,
        damage.end(),
        ranOut ? "it is cut short, or something in it is not closed" : fault.reason());
  }

  /** A last line that is short but has its line break was written so, and the file is whole. */
  private boolean isCutOff(int from, boolean ranOut) {
    byte[] bytes = window.bytes();
    int end = window.limit();
    while (Scan.isSpace(bytes[end - 1])) {
      end--;
    }
    boolean wholeLine =
        !Scan.hasLineBreak(bytes, from, end) && Scan.hasLineBreak(bytes, end, window.limit());
    return bytes[from] == '<' && (ranOut || bytes[end - 1] != '>') && !wholeLine;
  }
}
