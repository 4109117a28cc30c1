/** Job files: reads and checks one as a whole, then runs its steps in order. */
package dev.sluice.job;
