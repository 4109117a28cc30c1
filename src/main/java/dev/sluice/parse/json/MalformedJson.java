package dev.sluice.parse.json;

/** Why a line is rejected. It has no stack trace, since bad lines may be many. */
final class MalformedJson extends Exception {
  private final String reason;

  MalformedJson(String reason) {
    super(reason, null, false, false);
    this.reason = reason;
  }

  String reason() {
    return reason;
  }
}
