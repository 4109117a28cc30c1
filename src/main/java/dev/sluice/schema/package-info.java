/**
 * Turns the text of fields into typed columns, and infers types that change no value. Every input
 * format feeds the one {@link dev.sluice.schema.RecordSink}.
 */
package dev.sluice.schema;
