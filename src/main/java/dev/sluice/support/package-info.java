/** What every package needs: errors, message text, file systems and a way to run tasks. */
package dev.sluice.support;
