/** Runs job files on their cron schedules, from state that is kept in a directory. */
package dev.sluice.schedule;
