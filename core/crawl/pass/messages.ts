// Problems of a page that the user can do something about. The window looks for "sign in" and "JavaScript" in them.
export const WANTS_SIGN_IN = 'The site asks you to sign in. Sign in to it from the app.';
export const MAYBE_SIGNED_OUT =
  'The server answered 404, perhaps because your session has ended, so the last copy is kept. Try to sign in again.';
export const NEEDS_SCRIPTS = 'The page is empty until its JavaScript runs. Turn on rendering for this site in the app.';
export const ENDLESS_REDIRECTS = 'It redirects without end.';
export const SAME_EVERYWHERE = 'The site shows one page at several addresses, so the last good copy is kept.';
