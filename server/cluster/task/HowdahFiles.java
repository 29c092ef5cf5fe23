import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.DefaultCodec;
import org.apache.hadoop.mapred.FileOutputFormat;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RecordWriter;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.util.Progressable;
import org.apache.hadoop.util.ReflectionUtils;

/**
 * Writes each value to the file that its key names, and ends the file at an empty value. Hadoop's
 * own formats cannot give a streaming task a part-r-00000, or a second file.
 *
 * <p>Class files are kept beside their sources, so that Howdah builds without Java. To make them
 * again: javac --release 8 -proc:none -cp "$(hadoop classpath)" *.java
 */
public class HowdahFiles extends FileOutputFormat<BytesWritable, BytesWritable>
    implements RecordWriter<BytesWritable, BytesWritable> {
  private final Map<String, OutputStream> files = new HashMap<>();
  private JobConf job;
  private Progressable progress;

  @Override
  public RecordWriter<BytesWritable, BytesWritable> getRecordWriter(
      FileSystem ignored, JobConf job, String part, Progressable progress) {
    this.job = job;
    this.progress = progress;
    return this;
  }

  @Override
  public void write(BytesWritable key, BytesWritable value) throws IOException {
    String name = new String(key.copyBytes(), StandardCharsets.UTF_8);
    if (!files.containsKey(name)) files.put(name, create(name));
    if (value.getLength() == 0) files.remove(name).close();
    else files.get(name).write(value.getBytes(), 0, value.getLength());
  }

  @Override
  public void close(Reporter reporter) throws IOException {
    // Only a task that has failed leaves any open.
    for (OutputStream file : files.values()) file.close();
  }

  private OutputStream create(String name) throws IOException {
    CompressionCodec codec = getCompressOutput(job)
        ? ReflectionUtils.newInstance(getOutputCompressorClass(job, DefaultCodec.class), job)
        : null;
    Path path = getTaskOutputPath(job, codec == null ? name : name + codec.getDefaultExtension());
    OutputStream file = path.getFileSystem(job).create(path, progress);
    return codec == null ? file : codec.createOutputStream(file);
  }
}
