package dev.sluice.cluster;

import java.io.File;
import java.util.Map;
import org.apache.spark.TaskContext;
import org.apache.spark.api.plugin.DriverPlugin;
import org.apache.spark.api.plugin.ExecutorPlugin;
import org.apache.spark.api.plugin.PluginContext;
import org.apache.spark.api.plugin.SparkPlugin;

/**
 * Halts one executor at the worst moment: a task has read its input and left its files, and the
 * driver has not heard of them. The executor that deletes the file {@link #FUSE} is the one.
 */
public final class ExecutorKiller implements SparkPlugin, ExecutorPlugin {
  static final String FUSE = "spark.test.fuse";

  private File fuse;

  @Override
  public DriverPlugin driverPlugin() {
    return null;
  }

  @Override
  public ExecutorPlugin executorPlugin() {
    return this;
  }

  @Override
  public void init(PluginContext context, Map<String, String> extraSettings) {
    fuse = new File(context.conf().get(FUSE));
  }

  @Override
  public void onTaskStart() {
    TaskContext.get()
        .addTaskCompletionListener(
            task -> {
              if (task.taskMetrics().inputMetrics().recordsRead() > 0 && fuse.delete()) {
                Runtime.getRuntime().halt(137);
              }
            });
  }
}
