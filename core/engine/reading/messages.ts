export const REBUILT =
  'The index was damaged, so it was set aside and is rebuilt from your sources. Nothing else was lost.';
