import java.io.*;
import java.nio.charset.StandardCharsets;
import java.util.*;
import org.apache.spark.*;
import org.apache.spark.api.java.*;
import scala.Tuple2;

/** Reads lines of job, input and output, runs each on Spark's RDD API, and prints "done". */
public class SparkJobs {
  public static void main(String[] args) throws Exception {
    SparkConf conf =
        new SparkConf()
            .setMaster("local[*]")
            .setAppName("bench")
            .set("spark.ui.enabled", "false")
            .set("spark.driver.host", "127.0.0.1")
            .set("spark.driver.bindAddress", "127.0.0.1")
            .set("spark.serializer", "org.apache.spark.serializer.KryoSerializer");
    try (JavaSparkContext spark = new JavaSparkContext(conf)) {
      BufferedReader orders = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
      for (String order; (order = orders.readLine()) != null; ) {
        String[] words = order.split("\t");
        run(words[0], spark.textFile(words[1])).map(pair -> pair._1() + "\t" + pair._2()).saveAsTextFile(words[2]);
        System.out.println("done");
      }
    }
  }

  static JavaPairRDD<String, ?> run(String name, JavaRDD<String> lines) {
    return switch (name) {
      case "wordcount" -> sortedSums(lines.flatMapToPair(SparkJobs::words));
      case "sum" ->
          sortedSums(
              lines.mapToPair(
                  line -> {
                    String[] fields = line.split(",");
                    return new Tuple2<>(fields[0], Long.parseLong(fields[2]));
                  }));
      case "sort" ->
          lines
              .mapToPair(line -> new Tuple2<>(line.substring(0, 10), line.substring(10)))
              .repartitionAndSortWithinPartitions(new HashPartitioner(2));
      default -> throw new IllegalArgumentException(name);
    };
  }

  static Iterator<Tuple2<String, Long>> words(String line) {
    List<Tuple2<String, Long>> pairs = new ArrayList<>();
    for (StringTokenizer words = new StringTokenizer(line); words.hasMoreTokens(); ) {
      pairs.add(new Tuple2<>(words.nextToken(), 1L));
    }
    return pairs.iterator();
  }

  /** Sorted in memory, which saves Spark a second shuffle. */
  static JavaPairRDD<String, Long> sortedSums(JavaPairRDD<String, Long> pairs) {
    return pairs
        .reduceByKey(Long::sum, 2)
        .mapPartitionsToPair(
            sums -> {
              List<Tuple2<String, Long>> sorted = new ArrayList<>();
              sums.forEachRemaining(sorted::add);
              sorted.sort(Comparator.comparing(Tuple2::_1));
              return sorted.iterator();
            });
  }
}
