/** How an element bears on the text. Any element not listed is inline: it does not separate words. */
export const Trait = {
  /** Starts and ends a line. */
  block: 1,
  /** Separates words within a line. */
  spaced: 2,
  /** Has no content and no end tag. */
  void: 4,
  /** Its content is not shown. */
  unread: 8,
  heading: 16,
  /** Keeps its white space. */
  preformatted: 32,
  /** Menus and the like: left out of the text. */
  navigation: 64,
  /** Around the content: lines of links in it are navigation, and the rest is text. */
  margin: 128,
  /** The page's own content. */
  content: 256,
  /** SVG or MathML, where `<a/>` closes itself. */
  foreign: 512,
  /** Its attributes say something about the page. */
  informative: 1024,
  /** A sibling of the same name ends it. */
  endsAtSibling: 2048,
  footer: 4096,
} as const;

const NAMES: Record<keyof typeof Trait, string> = {
  block: `address article aside blockquote body br caption center dd details dialog dir div dl dt fieldset figcaption
    figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr legend li main menu nav ol option p pre section summary table
    textarea tr ul xmp listing plaintext noframes text`,
  spaced: 'td th button select img input svg iframe label desc',
  void: 'area base basefont br col embed frame hr img input link meta param source track wbr',
  unread: 'script style template title iframe noembed noframes noscript rp rt annotation annotation-xml datalist',
  heading: 'h1 h2 h3 h4 h5 h6',
  preformatted: 'pre textarea xmp listing plaintext',
  navigation: 'nav',
  margin: 'header aside menu',
  content: 'main article',
  foreign: 'svg math',
  informative: 'a area base frame iframe img input link meta script title',
  endsAtSibling: 'a p li dd dt td th tr option rt rp',
  footer: 'footer',
};

export const TRAITS = new Map<string, number>();
for (const [trait, names] of Object.entries(NAMES)) {
  for (const name of names.split(/\s+/)) TRAITS.set(name, (TRAITS.get(name) ?? 0) | Trait[trait as keyof typeof Trait]);
}

export const ROLE_TRAITS = new Map<string, number>([
  ['navigation', Trait.navigation],
  ['menubar', Trait.navigation],
  ['search', Trait.navigation],
  ['banner', Trait.margin],
  ['complementary', Trait.margin],
  ['contentinfo', Trait.footer],
  ['main', Trait.content],
]);

/** Classes and ids that pages without landmarks give to their menus. */
const MARGIN_NAME = /nav(?![aey])|menu|sidebar|breadcrumb|(?:^|[\s_-])(?:header|footer|masthead|banner)(?:$|\s)/i;
const FOOTER_NAME = /^(?:site-|page-)?footer$/i;
/** Only these are sure to name a menu itself, and no wrapper such as `with-navbar`. */
const NAVIGATION_NAME = /^(?:nav(?:bar|header|footer|igation)?|docnav|breadcrumbs?)(?:\s|$)/i;

/** What a block's class or id says about it. */
export function traitOfName(name: string): number {
  if (!MARGIN_NAME.test(name)) return 0;
  if (NAVIGATION_NAME.test(name)) return Trait.navigation;
  return FOOTER_NAME.test(name) ? Trait.footer : Trait.margin;
}
