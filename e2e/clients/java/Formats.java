import java.io.File;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.Random;
import java.util.function.Supplier;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FsShell;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.*;
import org.apache.hadoop.io.SequenceFile.CompressionType;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.apache.hadoop.mapred.*;

/**
 * Adds files that Hadoop writes to a folder, then has Hadoop read every file there. A second folder
 * gets what `hadoop fs -text` prints of each, and the first record and count of each split.
 */
public class Formats {
  static final JobConf conf = new JobConf();
  static final Random random = new Random(1);

  public static void main(String[] args) throws Exception {
    File files = new File(args[0]);
    File results = new File(args[1]);
    int splitSize = Integer.parseInt(args[2]);
    conf.set("fs.file.impl", "org.apache.hadoop.fs.RawLocalFileSystem");
    conf.setInt("io.seqfile.compress.blocksize", 100_000);
    writeAll(files);
    for (File file : files.listFiles()) {
      try (PrintStream out = new PrintStream(new File(results, file.getName() + ".text"))) {
        System.setOut(out);
        int status = new FsShell(new Configuration(conf)).run(new String[] {"-text", file.getPath()});
        if (status != 0) throw new IllegalStateException("Cannot read " + file);
      }
      if (file.getName().matches(".*[.](seq|bz2|txt)")) {
        Files.writeString(new File(results, file.getName() + ".splits").toPath(), splits(file, splitSize));
      }
    }
  }

  static void writeAll(File folder) throws Exception {
    Supplier<Writable> text = () -> new Text("词 " + Long.toString(random.nextLong(), 36));
    Supplier<Writable> number = () -> new LongWritable(random.nextLong() >> random.nextInt(64));
    for (String name : new String[] {"gzip", "default", "bzip2", "snappy", "lz4"}) {
      CompressionCodec codec = new CompressionCodecFactory(conf).getCodecByName(name);
      for (int count : new int[] {0, 70_000}) {
        StringBuilder lines = new StringBuilder();
        for (int line = 0; line < count; line++) lines.append(text.get()).append("\r\n");
        File file = new File(folder, "hadoop-" + count + codec.getDefaultExtension());
        try (OutputStream out = codec.createOutputStream(Files.newOutputStream(file.toPath()))) {
          out.write(lines.toString().getBytes(StandardCharsets.UTF_8));
        }
      }
      write(folder, name, CompressionType.RECORD, codec, 100, text, number);
      write(folder, name, CompressionType.BLOCK, codec, 20_000, text, number);
      write(folder, name + "-null", CompressionType.RECORD, codec, 3, text, NullWritable::get);
      write(folder, name + "-null", CompressionType.BLOCK, codec, 3, NullWritable::get, text);
    }
    write(folder, "text", CompressionType.NONE, null, 20_000, text, number);
    write(folder, "variable", CompressionType.NONE, null, 1000,
        () -> new VIntWritable(random.nextInt() >> random.nextInt(32)),
        () -> new VLongWritable(random.nextLong() >> random.nextInt(64)));
    write(folder, "real", CompressionType.NONE, null, 1000,
        () -> new FloatWritable(random.nextInt(100_000) / 100f),
        () -> new DoubleWritable(random.nextGaussian() * Math.pow(10, random.nextInt(20) - 10)));
    write(folder, "bytes", CompressionType.NONE, null, 1000,
        () -> new BooleanWritable(random.nextBoolean()),
        () -> new BytesWritable(text.get().toString().getBytes(StandardCharsets.UTF_8)));
  }

  static void write(File folder, String name, CompressionType type, CompressionCodec codec,
      int count, Supplier<Writable> keys, Supplier<Writable> values) throws Exception {
    SequenceFile.Metadata metadata = new SequenceFile.Metadata();
    metadata.set(new Text("name"), new Text(name));
    try (SequenceFile.Writer writer = SequenceFile.createWriter(conf,
        SequenceFile.Writer.file(new Path(folder.getPath(), "hadoop-" + name + "-" + type + ".seq")),
        SequenceFile.Writer.keyClass(keys.get().getClass()),
        SequenceFile.Writer.valueClass(values.get().getClass()),
        SequenceFile.Writer.metadata(metadata),
        SequenceFile.Writer.compression(type, codec))) {
      for (int record = 0; record < count; record++) writer.append(keys.get(), values.get());
    }
  }

  /** A line for each split: its number of records, and for text the offset of its last. */
  @SuppressWarnings({"rawtypes", "unchecked"})
  static String splits(File file, int size) throws Exception {
    StringBuilder report = new StringBuilder();
    boolean isText = !file.getName().endsWith(".seq");
    for (long start = 0; start < file.length(); start += size) {
      long length = Math.min(size, file.length() - start);
      FileSplit split = new FileSplit(new Path(file.getPath()), start, length, new String[0]);
      try (RecordReader reader =
          isText ? new LineRecordReader(conf, split) : new SequenceFileRecordReader(conf, split)) {
        Object key = reader.createKey();
        Object value = reader.createValue();
        int count = 0;
        String offset = "";
        for (; reader.next(key, value); count++) offset = isText ? key.toString() : "";
        report.append(count).append(' ').append(offset).append('\n');
      }
    }
    return report.toString();
  }
}
