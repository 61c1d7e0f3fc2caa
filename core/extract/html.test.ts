import iconv from 'iconv-lite';
import { describe, expect, test } from 'vitest';
import { stripPage } from './html/stripped.ts';
import { collect, readOne } from './testing/files.ts';

const URL = 'https://example.org/docs/page.html?q=1';

async function fetched(html, { contentType = 'text/html', url = URL, ...options } = {}) {
  return (await collect({ name: 'page', bytes: Buffer.from(html), contentType, url }, options))[0];
}

describe('text', () => {
  test.each([
    ['<p>one</p><p>two<br>three<li>four', 'one\ntwo\nthree\nfour'],
    ['<b>gr</b>ound<span>wa</span><wbr>ter', 'groundwater'],
    ['<table><tr><td>a<td>b<tr><th>c</table>', 'a b\nc'],
    ['a \n\t b&nbsp;c &amp &eacute; &#x4e95; &unknown;', 'a b c & é 井 &unknown;'],
    ['<script>if (a<b) x("</p>")</script><style>p{}</style><!-- <p>c --><template><p>t</template>seen', 'seen'],
    ['<pre>\nif a:\n    b</pre>', 'if a:\n    b'],
    ['<h1>Wells<a href="#wells">¶</a></h1>§ 2', 'Wells\n§ 2'],
    ['a<img alt="old pump">b', 'a old pump b'],
    ['<ruby>井<rt>い</rt></ruby>戸', '井戸'],
    ['<div><b>un<i>closed</div></span>1 < 2', 'unclosed\n1 < 2'],
    ['<title>Well<p>no end to the title', 'no end to the title'],
    ['<?xml version="1.0"?><html><title/><script src="a.js"/><p>after', 'after'],
    ['<svg><title/><text>label</text></svg>after', 'label\nafter'],
  ])('%s', async (html, text) => {
    expect((await fetched(html)).text).toBe(text);
  });

  test('title, headings and description', async () => {
    const html = `<title> The\n well &amp; I </title><meta name=Author content=Team><meta name=description content="On water">
      <meta property="article:published_time" content="2024-05-06"><svg><title>icon</title></svg><h1>One</h2><p>text<h2>Two</h2>`;
    expect(await fetched(html)).toMatchObject({
      title: 'The well & I',
      author: 'Team',
      summary: 'On water',
      date: Date.UTC(2024, 4, 6),
      headings: ['One', 'Two'],
    });
  });

  test('nesting far past the limit still gives the text and hides the scripts', async () => {
    const { text } = await fetched(
      `${'<div><b>'.repeat(100_000)}deep<script>code</script>${'</i>'.repeat(100_000)}<p>end`,
    );
    expect(text).toBe('deep\nend');
  });

  test.each([
    ['a header', '<p>Привет', 'text/html; charset="KOI8-R"'],
    ['a meta tag', `<!-- ${'x'.repeat(3000)} --><meta charset=koi8-r><p>Привет`, 'text/html'],
    ['nothing', '<p>Привет, колодец стоит у дома', 'text/html'],
  ])('an encoding named by %s', async (_, html, contentType) => {
    expect((await fetched(iconv.encode(html, 'koi8-r'), { contentType })).text).toMatch(/^Привет/);
  });

  test('UTF-8 is believed over a declaration that says otherwise', async () => {
    expect((await fetched('<meta charset=latin1>café')).text).toBe('café');
  });
});

describe('navigation', () => {
  const menu = '<ul><li><a href="/">Home</a><li><a href="/shop">Shop</a></ul>';

  test.each([
    `<nav>Menu ${menu}</nav><p>Content`,
    `<div role="navigation">${menu}</div><p>Content`,
    `<div class="site-navbar">${menu}</div><p>Content`,
    `<header>${menu}</header><p>Content</p><footer>Copyright</footer>`,
    `${menu}<main>Content</main>`,
  ])('is left out of the text, and its links are kept: %s', async (html) => {
    const { text, page } = await fetched(html);
    expect(text).toBe('Content');
    expect(page.links).toEqual([
      { url: 'https://example.org/', text: 'Home' },
      { url: 'https://example.org/shop', text: 'Shop' },
    ]);
  });

  test.each([
    [`<nav>${menu}</nav>`, 'Home\nShop'],
    [`<main>${menu}</main>`, 'Home\nShop'],
    ['<header><h1><a href="/">Name</a></h1><p>Motto</header><p>Content', 'Name\nMotto\nContent'],
    ['<div class="with-sidebar">See <a href=a>this</a> page</div>', 'See this page'],
    ['<nav>Menu<main>Content</main>', 'Content'],
    ['<article>Content<footer>Sources</footer></article>', 'Content\nSources'],
  ])('content is never taken for it: %s', async (html, text) => {
    expect((await fetched(html)).text).toBe(text);
  });

  test('menus and footers that only their classes name', async () => {
    const content = 'The content, which is longer than its margins.';
    const html = `<div class=navheader>Part I</div><div id=top-menu><a href=p>Prev</a> Pumps</div><p>${content}<div class=footer>Copyright</div>`;
    expect((await fetched(html)).text).toBe(content);
  });

  test('a saved page keeps its footer', async () => {
    expect((await readOne('a.html', '<p>Content<footer>Signed</footer>')).text).toBe('Content\nSigned');
  });
});

describe('facts for the crawler', () => {
  test('every kind of href', async () => {
    const hrefs = [
      'a b.html',
      '../up#part',
      '//other.example/x',
      ' /s?a=1&amp;b=2&copy=3 ',
      '井',
      '?q=2',
      '#top',
      'mailto:a@example.org',
      'javascript:go()',
      'http://[',
      'ftp://example.org/',
    ];
    const { page } = await fetched(hrefs.map((href) => `<a href="${href}">x</a>`).join(''));
    expect(page.links.map(({ url }) => url)).toEqual([
      'https://example.org/docs/a%20b.html',
      'https://example.org/up',
      'https://other.example/x',
      'https://example.org/s?a=1&b=2&copy=3',
      'https://example.org/docs/%E4%BA%95',
      'https://example.org/docs/page.html?q=2',
    ]);
  });

  test('the same href is resolved anew for each page', async () => {
    for (const url of ['https://example.org/a/1', 'https://example.org/a/2', 'https://example.org/b/1']) {
      const { page } = await fetched('<a href="?p">x</a><a href=next>y</a>', { url });
      expect(page.links.map((link) => link.url)).toEqual([`${url}?p`, `${url.slice(0, -1)}next`]);
    }
  });

  test('base, frames, image maps, anchor text and nofollow', async () => {
    const { page } =
      await fetched(`<a href=one rel=nofollow><img alt=Pump></a><base href="/v2/"><a href=one#x>Handle</a><A HREF=one>The <b>old</b> pump
      <a href=two rel="ugc NOFOLLOW">2</a><frame src=f><area href=m alt=Map>`);
    expect(page.links).toEqual([
      { url: 'https://example.org/v2/one', text: 'Pump\nThe old pump', partText: 'Handle', nofollow: false },
      { url: 'https://example.org/v2/two', text: '2', nofollow: true },
      { url: 'https://example.org/v2/f', text: '', frame: true },
      { url: 'https://example.org/v2/m', text: 'Map' },
    ]);
  });

  test.each([
    ['<link rel="Canonical" href="/c">', { canonical: 'https://example.org/c' }],
    [
      '<link rel=alternate type=application/atom+xml href=/f><link rel=alternate href=/de>',
      { feeds: ['https://example.org/f'] },
    ],
    ['<meta name=ROBOTS content="NoIndex, follow">', { noindex: true, nofollow: false }],
    ['<meta name=dowser content=none>', { noindex: true, nofollow: true }],
    ['<meta name=robots content="max-image-preview:none"><meta name=otherbot content=noindex>', { noindex: false }],
    [`<meta http-equiv=Refresh content="2; URL='/new'">`, { refresh: { url: 'https://example.org/new', seconds: 2 } }],
    ['<meta http-equiv=refresh content=30>', { refresh: undefined }],
    ['<div id=root></div><script src=app.js></script>', { scriptShell: true }],
    ['<h1>App</h1><noscript>Please enable JavaScript</noscript><script type=module></script>', { scriptShell: true }],
    ['<p>A short page.<script src=count.js></script>', { scriptShell: false }],
    [
      `<noscript>${'A thread for crawlers. '.repeat(30)}</noscript><script src=app.js></script>`,
      { scriptShell: false },
    ],
    ['<form>Name <input name=u> Password <input type=password></form>', { signIn: true }],
    [`<title>Log in</title><input type=password><p>${'Terms. '.repeat(50)}`, { signIn: true }],
    [`<title>News</title><input type=password><p>${'A story. '.repeat(50)}`, { signIn: false }],
  ])('%s', async (html, facts) => {
    expect((await fetched(html)).page).toMatchObject(facts);
  });
});

describe('plain reading', () => {
  test('a page loses its tags, with nothing in their place', () => {
    const html = `<HEAD><title>T</title></head ><!-- <a href=c> --><header>one</header><p>two</p><noscript><a href=n></a></noscript>
<a class=x\nHREF = 'b#f'>&eacute;&#65;&check;&nonsense;</a><svg>s</svg>`;
    expect(stripPage(html, 'https://example.org/docs/')).toEqual({
      text: 'onetwo\néA',
      links: ['https://example.org/docs/b'],
    });
  });
});
