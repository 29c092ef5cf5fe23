import java.io.File;
import java.util.List;
import org.apache.commons.io.FileUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.ha.HAServiceProtocol.RequestSource;
import org.apache.hadoop.ha.HAServiceProtocol.StateChangeRequestInfo;
import org.apache.hadoop.hdfs.HdfsConfiguration;
import org.apache.hadoop.hdfs.server.datanode.DataNode;
import org.apache.hadoop.hdfs.server.namenode.NameNode;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.v2.hs.JobHistoryServer;
import org.apache.hadoop.metrics2.lib.DefaultMetricsSystem;
import org.apache.hadoop.service.Service;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.server.nodemanager.NodeManager;
import org.apache.hadoop.yarn.server.resourcemanager.ResourceManager;

/**
 * Runs some of Hadoop's own daemons, from the site files on the class path, until its input ends.
 * A JVM has room for only one of YARN's web apps.
 */
public class Daemons {
  static final StateChangeRequestInfo BY_USER =
      new StateChangeRequestInfo(RequestSource.REQUEST_BY_USER);

  public static void main(String[] args) {
    try {
      DefaultMetricsSystem.setMiniClusterMode(true);
      switch (args[0]) {
        case "storage" -> {
          startHdfs(args[1]);
          start(new JobHistoryServer(), new YarnConfiguration(new JobConf()));
        }
        case "worker" -> start(new NodeManager(), new YarnConfiguration());
        default -> startResourceManager(args[0]);
      }
      System.out.println("ready");
      System.in.readAllBytes();
    } catch (Throwable error) {
      error.printStackTrace();
    }
    ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly);
    Runtime.getRuntime().halt(0);
  }

  /** The second of each pair starts as the active one, so that clients must look for it. */
  static void startHdfs(String folder) throws Exception {
    NameNode.format(nameNodeConf(folder, "nn1"));
    FileUtils.copyDirectory(new File(folder, "nn1"), new File(folder, "nn2"));
    new NameNode(nameNodeConf(folder, "nn1"));
    new NameNode(nameNodeConf(folder, "nn2")).getRpcServer().transitionToActive(BY_USER);
    DataNode dataNode = DataNode.createDataNode(null, new HdfsConfiguration());
    while (!dataNode.isDatanodeFullyStarted(true)) Thread.sleep(50);
    FileSystem files = FileSystem.get(new HdfsConfiguration());
    files.mkdirs(new Path("."));
  }

  static Configuration nameNodeConf(String folder, String id) {
    Configuration conf = new HdfsConfiguration();
    conf.set("dfs.ha.namenode.id", id);
    conf.set("dfs.namenode.name.dir", new File(folder, id).toURI().toString());
    return conf;
  }

  static void startResourceManager(String id) throws Exception {
    Configuration conf = new YarnConfiguration();
    conf.set("yarn.resourcemanager.ha.id", id);
    ResourceManager manager = start(new ResourceManager(), conf);
    if (id.equals("rm2")) manager.getRMContext().getRMAdminService().transitionToActive(BY_USER);
  }

  static <S extends Service> S start(S service, Configuration conf) {
    service.init(conf);
    service.start();
    return service;
  }
}
