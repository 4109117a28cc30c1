/** Formats that are read line by line: web server logs, syslog, a user's pattern, plain lines. */
package dev.sluice.parse.log;
