/** The rules that leave a URL out, in the words that `status` counts them under and `why` repeats. */
export const SKIPPED = {
  scope: 'outside the scope',
  excluded: 'matches an exclude pattern',
  notIncluded: 'matches no include pattern',
  depth: 'beyond the depth limit',
  limit: 'beyond the page limit',
  endless: 'part of an endless series of addresses',
  signOut: 'could sign you out',
  signIn: 'a sign-in page',
  robots: 'forbidden by robots.txt',
  noindex: 'marked noindex',
  nofollow: 'linked with nofollow',
  type: 'not a page or a document',
  address: 'on a private address',
  redirect: 'redirects to another address',
  duplicate: 'a copy of another page',
  otherSource: 'indexed under another source',
} as const;
