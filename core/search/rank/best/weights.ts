/** One set for every collection. Those that scale a term's IDF say how much of it that signal can add. */
export const WEIGHTS = {
  text: { k1: 1.6, b: 0.6 },
  head: 0.15,
  exactForm: 0.1,
  heading: 0.2,
  anchor: 0.3,
  proximity: 0.25,
  /** The whole query, as written, in the text. */
  wholePhrase: 0.8,
  /** The query is the name or title, or the start of it. */
  wholeTitle: 2,
  /** What the words of the best matches add, beside the query's own. */
  feedback: 0.7,
  feedbackDocuments: 5,
  feedbackTerms: 40,
  // Shares of the score so far.
  pageRank: 0.12,
  opened: 0.5,
  /** The least that a hit keeps when many before it have its title. */
  sameTitle: 0.7,
};
