import java.io.FileNotFoundException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.*;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.*;
import org.apache.hadoop.fs.permission.FsAction;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.io.DataOutputBuffer;
import org.apache.hadoop.io.MD5Hash;
import org.apache.hadoop.security.AccessControlException;
import org.apache.hadoop.util.DataChecksum;

/** A course's first HDFS program, and a little more: FirstExercise URI SCRATCH_FOLDER */
public class FirstExercise {
  static final int BLOCK_SIZE = 1 << 20;
  static final byte[] BYTES = new byte[3 * BLOCK_SIZE - 1000];

  public static void main(String[] args) throws Exception {
    new Random(1).nextBytes(BYTES);
    Configuration conf = new Configuration();
    conf.setInt("dfs.replication", 2);
    conf.setInt("dfs.blocksize", BLOCK_SIZE);
    try (FileSystem fs = FileSystem.get(new URI(args[0]), conf, "wukong")) {
      exercise(fs, args[1]);
      goFurther(fs);
    }
    System.out.println("Hadoop's Java client passed.");
  }

  static void exercise(FileSystem fs, String scratch) throws Exception {
    Path folder = home("西游/花果山");
    Path first = new Path(folder, "孙悟空 +;%.bin");
    Path local = new Path(Files.write(java.nio.file.Path.of(scratch, "up.bin"), BYTES).toUri());
    expect(true, fs.mkdirs(folder));
    fs.copyFromLocalFile(false, false, local, first);
    expectThrows(PathExistsException.class, () -> fs.copyFromLocalFile(false, false, local, first));
    expectThrows(FileAlreadyExistsException.class, () -> fs.create(first, false).close());
    fs.copyFromLocalFile(false, true, local, first);

    java.nio.file.Path copy = java.nio.file.Path.of(scratch, "down.bin");
    fs.copyToLocalFile(false, first, new Path(copy.toUri()), true);
    expect(true, Arrays.equals(BYTES, Files.readAllBytes(copy)));

    Path renamed = new Path(folder, "美猴王 +🐒");
    expect(true, fs.rename(first, renamed));
    expect(false, fs.rename(first, renamed));
    expect(true, fs.mkdirs(home("西游/天宫")));
    expect(true, fs.rename(renamed, home("西游/天宫")));

    RemoteIterator<LocatedFileStatus> files = fs.listFiles(home("西游"), true);
    LocatedFileStatus file = files.next();
    expect(false, files.hasNext());
    expect("/user/wukong/西游/天宫/美猴王 +🐒", file.getPath().toUri().getPath());
    expect("rw-r--r-- wukong 2", file.getPermission() + " " + file.getOwner() + " " + file.getReplication());
    expect((long) BYTES.length, file.getLen());
    expect(3, file.getBlockLocations().length);
    for (BlockLocation block : file.getBlockLocations()) {
      expect(2, Set.of(block.getHosts()).size());
    }

    expectThrows(PathIsNotEmptyDirectoryException.class, () -> fs.delete(home("西游"), false));
    expect(true, fs.delete(home("西游"), true));
    expectThrows(FileNotFoundException.class, () -> fs.getFileStatus(folder));
  }

  static void goFurther(FileSystem fs) throws Exception {
    Path file = home("more/一");
    try (FSDataOutputStream out = fs.create(file)) {
      out.write(BYTES, 0, 70_000);
    }
    try (FSDataOutputStream out = fs.append(file)) {
      out.write(BYTES, 70_000, BYTES.length - 70_000);
    }
    expect(hdfsChecksum(), fs.getFileChecksum(file));
    try (FSDataInputStream in = fs.open(file)) {
      for (int position : new int[] {2_000_000, 5, BYTES.length - 1}) {
        in.seek(position);
        expect(BYTES[position], in.readByte());
      }
    }

    Path second = home("more/二");
    try (FSDataOutputStream out = fs.create(second)) {
      out.write("尾".getBytes(StandardCharsets.UTF_8));
    }
    expect(true, fs.truncate(file, 10));
    fs.concat(file, new Path[] {second});
    expect(13L, fs.getContentSummary(home("more")).getLength());
    expect("一", fs.listStatusIterator(home("more")).next().getPath().getName());

    fs.setPermission(file, new FsPermission("400"));
    fs.access(file, FsAction.READ);
    expectThrows(AccessControlException.class, () -> fs.access(file, FsAction.WRITE));
    expectThrows(AccessControlException.class, () -> fs.mkdirs(new Path("/not-mine")));
    expectThrows(UnsupportedOperationException.class, () -> fs.getAclStatus(file));
    expect(3, (int) fs.getServerDefaults(file).getReplication());
    expect(true, fs.getStatus(file).getRemaining() > 0);
    fs.getConf().setInt("fs.trash.interval", 60);
    expect(true, new Trash(fs, fs.getConf()).moveToTrash(file));
    expect(true, fs.exists(home(".Trash/Current/user/wukong/more/一")));
  }

  /** Worked out with Hadoop's own classes, in the steps that DataNodes and its client take. */
  static FileChecksum hdfsChecksum() throws Exception {
    DataChecksum crc = DataChecksum.newDataChecksum(DataChecksum.Type.CRC32C, 512);
    DataOutputBuffer digests = new DataOutputBuffer();
    for (int start = 0; start < BYTES.length; start += BLOCK_SIZE) {
      int length = Math.min(BLOCK_SIZE, BYTES.length - start);
      byte[] sums = new byte[crc.getChecksumSize(length)];
      crc.calculateChunkedSums(BYTES, start, length, sums, 0);
      MD5Hash.digest(sums).write(digests);
    }
    return new MD5MD5CRC32CastagnoliFileChecksum(512, BLOCK_SIZE / 512, MD5Hash.digest(digests.getData()));
  }

  /** Hadoop's WebHDFS client fails on the status of a relative path. */
  static Path home(String path) {
    return new Path("/user/wukong", path);
  }

  interface Action {
    void run() throws Exception;
  }

  static void expect(Object wanted, Object actual) {
    if (!wanted.equals(actual)) throw new AssertionError("Expected " + wanted + ", got " + actual);
  }

  static void expectThrows(Class<?> wanted, Action action) {
    try {
      action.run();
    } catch (Exception error) {
      if (wanted.isInstance(error)) return;
      throw new AssertionError("Expected " + wanted, error);
    }
    throw new AssertionError("Expected " + wanted);
  }
}
