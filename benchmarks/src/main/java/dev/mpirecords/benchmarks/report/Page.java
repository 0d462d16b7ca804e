package dev.mpirecords.benchmarks.report;

/** The performance page, in which each suite owns the text between its two marks. */
public final class Page {
  private Page() {}

  public static String replace(String page, String suite, String text) {
    String opening = "<!-- bench " + suite + " -->\n";
    int start = page.indexOf(opening);
    int end = page.indexOf("<!-- end -->", start);
    if (start < 0 || end < 0) {
      throw new IllegalArgumentException(
          "The page needs the lines " + opening.strip() + " and <!-- end --> for this suite.");
    }
    return page.substring(0, start) + opening + text + page.substring(end);
  }
}
