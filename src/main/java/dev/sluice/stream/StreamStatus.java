package dev.sluice.stream;

/**
 * How a stream is doing.
 *
 * @param receivedBytes since it started
 * @param backlogBytes received and not yet committed
 */
public record StreamStatus(long receivedBytes, long backlogBytes) {}
