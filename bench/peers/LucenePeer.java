import com.google.gson.Gson;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.CharArraySet;
import org.apache.lucene.analysis.en.EnglishAnalyzer;
import org.apache.lucene.document.Document;
import org.apache.lucene.document.Field.Store;
import org.apache.lucene.document.StringField;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.BooleanClause.Occur;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.PrefixQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.TopScoreDocCollector;
import org.apache.lucene.store.MMapDirectory;
import org.apache.lucene.util.QueryBuilder;

/** Lucene doing Dowser's job: stems, positions, stored text and no stop list. See lucene.ts for the arguments. */
public class LucenePeer {
  private static final String BODY = "body";
  private static final int TOP = 10;
  private static final Gson JSON = new Gson();
  private static final Analyzer STEMS = new EnglishAnalyzer(CharArraySet.EMPTY_SET);

  static class Passage {
    String _id;
    String text;
  }

  static class Job {
    List<Question> queries;
    int warmUps;
    int passes;
  }

  static class Question {
    String kind;
    String words;
  }

  static class Timing {
    double ms = Double.POSITIVE_INFINITY;
    int total;
  }

  public static void main(String[] args) throws IOException {
    var store = new MMapDirectory(Path.of(args[1]));
    var input = Path.of(args[2]);
    System.out.println(JSON.toJson(args[0].equals("build") ? build(store, input) : time(store, input)));
  }

  /** Indexes on every core and gives the number of documents. */
  private static int build(MMapDirectory store, Path input) throws IOException {
    try (var writer = new IndexWriter(store, new IndexWriterConfig(STEMS).setRAMBufferSizeMB(256))) {
      if (Files.isDirectory(input)) {
        var files = Files.walk(input).filter(path -> Files.isRegularFile(path, LinkOption.NOFOLLOW_LINKS)).toList();
        files.parallelStream().forEach(file -> put(writer, file.toString(), contentOf(file)));
      } else {
        var passages = Files.lines(input).parallel().map(line -> JSON.fromJson(line, Passage.class));
        passages.forEach(passage -> put(writer, passage._id, passage.text));
      }
      return writer.getDocStats().numDocs;
    }
  }

  private static String contentOf(Path file) {
    try {
      return new String(Files.readAllBytes(file), StandardCharsets.UTF_8);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  private static void put(IndexWriter writer, String location, String body) {
    var document = new Document();
    document.add(new StringField("location", location, Store.YES));
    document.add(new TextField(BODY, body, Store.YES));
    try {
      writer.addDocument(document);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  /** Lucene may stop counting at ten hits and loads no stored field; the totals come from a pass that is not timed. */
  private static List<Timing> time(MMapDirectory store, Path input) throws IOException {
    var job = JSON.fromJson(Files.readString(input), Job.class);
    var searcher = new IndexSearcher(DirectoryReader.open(store));
    searcher.setQueryCache(null);
    var timings = new ArrayList<Timing>();
    job.queries.forEach(question -> timings.add(new Timing()));
    for (int pass = -job.warmUps; pass < job.passes; pass++) {
      for (int at = 0; at < timings.size(); at++) {
        long began = System.nanoTime();
        searcher.search(toQuery(job.queries.get(at)), TopScoreDocCollector.create(TOP, TOP));
        double ms = (System.nanoTime() - began) / 1e6;
        if (pass >= 0 && ms < timings.get(at).ms) timings.get(at).ms = ms;
      }
    }
    for (int at = 0; at < timings.size(); at++) timings.get(at).total = searcher.count(toQuery(job.queries.get(at)));
    return timings;
  }

  private static Query toQuery(Question question) {
    var analysed = new QueryBuilder(STEMS);
    return switch (question.kind) {
      case "term", "and" -> analysed.createBooleanQuery(BODY, question.words, Occur.MUST);
      case "or" -> analysed.createBooleanQuery(BODY, question.words, Occur.SHOULD);
      case "phrase" -> analysed.createPhraseQuery(BODY, question.words);
      default -> {
        // By default Lucene gives all completions of a prefix one score, which is its fastest way.
        var words = question.words.split(" ");
        var all = new BooleanQuery.Builder();
        for (int at = 0; at < words.length - 1; at++) all.add(analysed.createBooleanQuery(BODY, words[at]), Occur.MUST);
        yield all.add(new PrefixQuery(new Term(BODY, words[words.length - 1])), Occur.MUST).build();
      }
    };
  }
}
