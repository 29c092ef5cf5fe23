import java.io.IOException;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.DataOutputBuffer;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapred.FileInputFormat;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.util.ReflectionUtils;

/**
 * A SequenceFile's records as text's come: the key is where the record or its compressed block
 * starts, which Hadoop's own format does not tell. The value holds the record's key and value.
 */
public class HowdahPairs extends FileInputFormat<LongWritable, BytesWritable>
    implements RecordReader<LongWritable, BytesWritable> {
  private static final int SYNC_BYTES = 20;

  private final DataOutputBuffer pair = new DataOutputBuffer();
  private SequenceFile.Reader file;
  private Writable key;
  private Writable value;
  private long start;
  private long end;

  @Override
  public RecordReader<LongWritable, BytesWritable> getRecordReader(
      InputSplit split, JobConf job, Reporter reporter) throws IOException {
    FileSplit slice = (FileSplit) split;
    file = new SequenceFile.Reader(job, SequenceFile.Reader.file(slice.getPath()));
    key = (Writable) ReflectionUtils.newInstance(file.getKeyClass(), job);
    value = (Writable) ReflectionUtils.newInstance(file.getValueClass(), job);
    if (slice.getStart() > file.getPosition()) file.sync(slice.getStart());
    start = file.getPosition();
    end = slice.getStart() + slice.getLength();
    return this;
  }

  @Override
  public boolean next(LongWritable offset, BytesWritable record) throws IOException {
    long position = file.getPosition();
    if (start >= end || !file.next(key, value)) return false;
    boolean followsSync = file.syncSeen();
    if (followsSync && position >= end) return false;
    if (!file.isBlockCompressed()) offset.set(position + (followsSync ? SYNC_BYTES : 0));
    else if (followsSync) offset.set(position);
    pair.reset();
    key.write(pair);
    value.write(pair);
    record.set(pair.getData(), 0, pair.getLength());
    return true;
  }

  @Override
  public LongWritable createKey() {
    return new LongWritable();
  }

  @Override
  public BytesWritable createValue() {
    return new BytesWritable();
  }

  @Override
  public long getPos() throws IOException {
    return file.getPosition();
  }

  @Override
  public float getProgress() throws IOException {
    return start >= end ? 1 : Math.min(1, (getPos() - start) / (float) (end - start));
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
