import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.FileInputFormat;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.InputFormat;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.util.ReflectionUtils;

/**
 * A streaming job's input: that of howdah.input.format.class, but held to howdah.input.malformed.
 * Hadoop's own formats hand a script bytes that are not UTF-8 as they are.
 */
public class HowdahText extends FileInputFormat<Object, Object>
    implements RecordReader<Object, Object> {
  private RecordReader<Object, Object> records;
  private String file;
  private boolean replaces;

  @Override
  @SuppressWarnings("unchecked")
  public RecordReader<Object, Object> getRecordReader(
      InputSplit split, JobConf job, Reporter reporter) throws IOException {
    Object format = ReflectionUtils.newInstance(job.getClass("howdah.input.format.class", null), job);
    records = ((InputFormat<Object, Object>) format).getRecordReader(split, job, reporter);
    file = ((FileSplit) split).getPath().toUri().getPath();
    replaces = "replace".equalsIgnoreCase(job.getTrimmed("howdah.input.malformed"));
    return this;
  }

  @Override
  public boolean next(Object key, Object value) throws IOException {
    long position = records.getPos();
    if (!records.next(key, value)) return false;
    long offset = key instanceof LongWritable ? ((LongWritable) key).get() : position;
    if (key instanceof Text) check((Text) key, offset);
    check((Text) value, offset);
    return true;
  }

  private void check(Text text, long offset) throws IOException {
    try {
      // Text.validateUTF8 would pass a line that ends inside a character.
      Text.decode(text.getBytes(), 0, text.getLength(), false);
    } catch (CharacterCodingException malformed) {
      if (!replaces) {
        throw new IOException("The record at offset " + offset + " of " + file
            + " is not valid UTF-8. Save the input as that, or set howdah.input.malformed=replace"
            + " to read bad bytes as U+FFFD.");
      }
      text.set(text.toString());
    }
  }

  @Override
  public Object createKey() {
    return records.createKey();
  }

  @Override
  public Object createValue() {
    return records.createValue();
  }

  @Override
  public long getPos() throws IOException {
    return records.getPos();
  }

  @Override
  public float getProgress() throws IOException {
    return records.getProgress();
  }

  @Override
  public void close() throws IOException {
    records.close();
  }
}
