import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.FileInputFormat;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.InputFormat;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapred.SequenceFileAsTextInputFormat;
import org.apache.hadoop.mapred.SequenceFileInputFormat;
import org.apache.hadoop.util.ReflectionUtils;

/**
 * A streaming job's input: that of howdah.input.format.class, but held to howdah.input.malformed.
 * Hadoop's own formats hand a script bytes that are not UTF-8 as they are, or quietly replace them.
 */
public class HowdahText extends FileInputFormat<Object, Object>
    implements RecordReader<Object, Object> {
  private RecordReader<Object, Object> records;
  /** A SequenceFile's record, in its own classes. Null for other formats. */
  private Object storedKey;
  private Object storedValue;
  private boolean keepsBytes;
  private String file;
  private boolean replaces;

  @Override
  @SuppressWarnings("unchecked")
  public RecordReader<Object, Object> getRecordReader(
      InputSplit split, JobConf job, Reporter reporter) throws IOException {
    Object format = ReflectionUtils.newInstance(job.getClass("howdah.input.format.class", null), job);
    keepsBytes = !(format instanceof SequenceFileAsTextInputFormat);
    if (format instanceof SequenceFileInputFormat) {
      records = new SequenceFileInputFormat<>().getRecordReader(split, job, reporter);
      storedKey = records.createKey();
      storedValue = records.createValue();
    } else {
      records = ((InputFormat<Object, Object>) format).getRecordReader(split, job, reporter);
    }
    file = ((FileSplit) split).getPath().toUri().getPath();
    replaces = "replace".equalsIgnoreCase(job.getTrimmed("howdah.input.malformed"));
    return this;
  }

  @Override
  public boolean next(Object key, Object value) throws IOException {
    long position = records.getPos();
    if (storedKey != null) {
      if (!records.next(storedKey, storedValue)) return false;
      print(storedKey, (Text) key, position);
      print(storedValue, (Text) value, position);
      return true;
    }
    if (!records.next(key, value)) return false;
    long offset = key instanceof LongWritable ? ((LongWritable) key).get() : position;
    if (key instanceof Text) check((Text) key, offset);
    check((Text) value, offset);
    return true;
  }

  private void print(Object field, Text text, long offset) throws IOException {
    if (field instanceof Text) {
      text.set((Text) field);
      check(text, offset);
    } else if (field instanceof BytesWritable && keepsBytes) {
      text.set(((BytesWritable) field).copyBytes());
    } else {
      text.set(field.toString());
    }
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
    return storedKey == null ? records.createKey() : new Text();
  }

  @Override
  public Object createValue() {
    return new Text();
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
