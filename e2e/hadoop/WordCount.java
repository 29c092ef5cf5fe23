import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Partitioner;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.reduce.IntSumReducer;

/** Counts words, with a to m in the first part. The word FAIL fails it, and WAIT holds it up. */
public class WordCount {
  public static class Words extends Mapper<Object, Text, Text, IntWritable> {
    @Override
    protected void map(Object offset, Text line, Context context)
        throws IOException, InterruptedException {
      for (String word : line.toString().split(" ")) {
        System.err.println("Saw " + word);
        if (word.equals("FAIL")) throw new IllegalStateException("Told to fail");
        if (word.equals("WAIT")) Thread.sleep(300_000);
        context.getCounter("Words", "Letters").increment(word.length());
        context.write(new Text(word), new IntWritable(1));
      }
    }
  }

  public static class Halves extends Partitioner<Text, IntWritable> {
    @Override
    public int getPartition(Text word, IntWritable count, int reducers) {
      return word.charAt(0) <= 'm' ? 0 : 1;
    }
  }

  public static void main(String[] args) throws Exception {
    Job job = Job.getInstance(new Configuration(), "Java word count");
    job.setJarByClass(WordCount.class);
    job.setMapperClass(Words.class);
    job.setPartitionerClass(Halves.class);
    job.setReducerClass(IntSumReducer.class);
    job.setNumReduceTasks(2);
    job.setMaxMapAttempts(1);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(IntWritable.class);
    FileInputFormat.addInputPath(job, new Path(args[0]));
    FileOutputFormat.setOutputPath(job, new Path(args[1]));
    System.exit(job.waitForCompletion(true) ? 0 : 1);
  }
}
