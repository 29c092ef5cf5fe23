import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.*;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.*;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.*;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.*;
import org.apache.hadoop.mapreduce.lib.input.*;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.reduce.LongSumReducer;
import org.apache.hadoop.streaming.*;

/** Reads lines of job, input and output, runs each on Hadoop's local runner, and prints "done". */
public class HadoopJobs {
  public static void main(String[] args) throws Exception {
    BufferedReader orders = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    for (String order; (order = orders.readLine()) != null; ) {
      String[] words = order.split("\t");
      Job job = jobNamed(words[0], args[0]);
      FileInputFormat.addInputPath(job, new Path(words[1]));
      FileOutputFormat.setOutputPath(job, new Path(words[2]));
      if (!job.waitForCompletion(false)) throw new IOException(words[0] + " failed");
      System.out.println("done");
    }
  }

  static Job jobNamed(String name, String scripts) throws IOException {
    int cores = Runtime.getRuntime().availableProcessors();
    Configuration conf = new Configuration();
    conf.setInt("mapreduce.local.map.tasks.maximum", cores);
    conf.setInt("mapreduce.local.reduce.tasks.maximum", cores);
    conf.setInt("mapreduce.client.completion.pollinterval", 10);
    conf.setInt("mapreduce.job.reduces", 2);
    // Large enough never to spill twice; but each task clears it, so small files get a small one.
    conf.setInt("mapreduce.task.io.sort.mb", name.equals("small-files") ? 1 : 256);
    conf.setInt("mapreduce.task.io.sort.factor", 100);
    conf.set("hadoop.tmp.dir", System.getProperty("java.io.tmpdir"));
    if (name.equals("streaming")) return streaming(new JobConf(conf), scripts);

    Job job = Job.getInstance(conf);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(Text.class);
    switch (name) {
      case "wordcount", "small-files" -> summing(job, Words.class);
      case "combined-files" -> {
        summing(job, Words.class);
        job.setInputFormatClass(CombineTextInputFormat.class);
        FileInputFormat.setMaxInputSplitSize(job, 32 << 20);
      }
      case "sum" -> summing(job, Amounts.class);
      case "sort" -> job.setMapperClass(Records.class);
      case "tuple-keys" -> {
        summing(job, AmountsByDay.class);
        job.setOutputKeyClass(CustomerDay.class);
        job.setSortComparatorClass(CustomerDay.Raw.class);
      }
      case "json-values" -> {
        job.setMapperClass(JsonSales.class);
        job.setReducerClass(JsonTotals.class);
      }
      case "join" -> {
        job.setMapperClass(Tagged.class);
        job.setReducerClass(Joined.class);
      }
      default -> throw new IllegalArgumentException(name);
    }
    return job;
  }

  static void summing(Job job, Class<? extends Mapper<?, ?, ?, ?>> mapper) {
    job.setMapperClass(mapper);
    job.setCombinerClass(LongSumReducer.class);
    job.setReducerClass(LongSumReducer.class);
    job.setOutputValueClass(LongWritable.class);
  }

  /** What StreamJob would set; its own option parser does not link against Spark's Hadoop jars. */
  static Job streaming(JobConf conf, String scripts) throws IOException {
    conf.setMapperClass(PipeMapper.class);
    conf.setMapRunnerClass(PipeMapRunner.class);
    conf.setCombinerClass(PipeCombiner.class);
    conf.setReducerClass(PipeReducer.class);
    conf.setOutputKeyClass(Text.class);
    conf.setOutputValueClass(Text.class);
    for (String stage : List.of("map", "combine", "reduce")) {
      String command = "python3 " + scripts + (stage.equals("map") ? "/mapper.py" : "/reducer.py");
      conf.set("stream." + stage + ".streamprocessor", URLEncoder.encode(command, StandardCharsets.UTF_8));
    }
    return Job.getInstance(conf);
  }

  public static class Words extends Mapper<LongWritable, Text, Text, LongWritable> {
    final Text word = new Text();
    final LongWritable one = new LongWritable(1);

    protected void map(LongWritable offset, Text line, Context out) throws IOException, InterruptedException {
      for (StringTokenizer words = new StringTokenizer(line.toString()); words.hasMoreTokens(); ) {
        word.set(words.nextToken());
        out.write(word, one);
      }
    }
  }

  public static class Amounts extends Mapper<LongWritable, Text, Text, LongWritable> {
    final Text customer = new Text();
    final LongWritable amount = new LongWritable();

    protected void map(LongWritable offset, Text line, Context out) throws IOException, InterruptedException {
      String[] fields = line.toString().split(",");
      customer.set(fields[0]);
      amount.set(Long.parseLong(fields[2]));
      out.write(customer, amount);
    }
  }

  public static class Records extends Mapper<LongWritable, Text, Text, Text> {
    final Text key = new Text(), rest = new Text();

    protected void map(LongWritable offset, Text line, Context out) throws IOException, InterruptedException {
      key.set(line.getBytes(), 0, 10);
      rest.set(line.getBytes(), 10, line.getLength() - 10);
      out.write(key, rest);
    }
  }

  public static class CustomerDay implements WritableComparable<CustomerDay> {
    final Text customer = new Text();
    int day;

    public void write(DataOutput out) throws IOException {
      customer.write(out);
      out.writeInt(day);
    }

    public void readFields(DataInput in) throws IOException {
      customer.readFields(in);
      day = in.readInt();
    }

    public int compareTo(CustomerDay other) {
      int order = customer.compareTo(other.customer);
      return order != 0 ? order : Integer.compare(day, other.day);
    }

    public int hashCode() {
      return 31 * customer.hashCode() + day;
    }

    public String toString() {
      return customer + "\t" + day;
    }

    public static class Raw extends WritableComparator {
      public Raw() {
        super(CustomerDay.class, true);
      }

      public int compare(byte[] a, int aAt, int aLength, byte[] b, int bAt, int bLength) {
        int order = compareBytes(a, aAt + 1, aLength - 5, b, bAt + 1, bLength - 5);
        return order != 0 ? order : Integer.compare(readInt(a, aAt + aLength - 4), readInt(b, bAt + bLength - 4));
      }
    }
  }

  public static class AmountsByDay extends Mapper<LongWritable, Text, CustomerDay, LongWritable> {
    final CustomerDay key = new CustomerDay();
    final LongWritable amount = new LongWritable();

    protected void map(LongWritable offset, Text line, Context out) throws IOException, InterruptedException {
      String[] fields = line.toString().split(",");
      key.customer.set(fields[0]);
      key.day = Integer.parseInt(fields[1].substring(8));
      amount.set(Long.parseLong(fields[2]));
      out.write(key, amount);
    }
  }

  public static class Sale {
    public String day;
    public long amount;
  }

  static final ObjectMapper JSON = new ObjectMapper();

  public static class JsonSales extends Mapper<LongWritable, Text, Text, Text> {
    final Text customer = new Text(), json = new Text();
    final Sale sale = new Sale();

    protected void map(LongWritable offset, Text line, Context out) throws IOException, InterruptedException {
      String[] fields = line.toString().split(",");
      customer.set(fields[0]);
      sale.day = fields[1];
      sale.amount = Long.parseLong(fields[2]);
      json.set(JSON.writeValueAsBytes(sale));
      out.write(customer, json);
    }
  }

  public static class JsonTotals extends Reducer<Text, Text, Text, Text> {
    final Text result = new Text();

    protected void reduce(Text customer, Iterable<Text> sales, Context out) throws IOException, InterruptedException {
      long total = 0;
      String last = "";
      for (Text json : sales) {
        Sale sale = JSON.readValue(json.getBytes(), 0, json.getLength(), Sale.class);
        total += sale.amount;
        if (sale.day.compareTo(last) > 0) last = sale.day;
      }
      result.set(last + "\t" + total);
      out.write(customer, result);
    }
  }

  public static class Tagged extends Mapper<LongWritable, Text, Text, Text> {
    final Text customer = new Text(), tagged = new Text();

    protected void map(LongWritable offset, Text line, Context out) throws IOException, InterruptedException {
      String[] fields = line.toString().split(",");
      customer.set(fields[0]);
      tagged.set(fields.length == 2 ? "C" + fields[1] : "S" + fields[2]);
      out.write(customer, tagged);
    }
  }

  public static class Joined extends Reducer<Text, Text, Text, Text> {
    final Text row = new Text();

    protected void reduce(Text customer, Iterable<Text> rows, Context out) throws IOException, InterruptedException {
      String city = "";
      List<String> amounts = new ArrayList<>();
      for (Text each : rows) {
        String tagged = each.toString();
        if (tagged.startsWith("C")) city = tagged.substring(1);
        else amounts.add(tagged.substring(1));
      }
      for (String amount : amounts) {
        row.set(city + "\t" + amount);
        out.write(customer, row);
      }
    }
  }
}
