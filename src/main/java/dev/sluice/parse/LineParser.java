package dev.sluice.parse;

/** A parser whose records are whole lines, and that can therefore resume at the start of any. */
public abstract class LineParser implements RecordParser {
  protected final ByteWindow window;
  protected final RecordOutput output;
  protected final LineFramer lines;

  protected LineParser(ByteWindow window, RecordOutput output) {
    this.window = window;
    this.output = output;
    this.lines = new LineFramer(window);
  }

  @Override
  public Bookmark bookmark() {
    return lines.bookmark(null);
  }

  @Override
  public void resume(Bookmark bookmark) {}
}
