/** JSON that is safe on a terminal too: `JSON.stringify` leaves the second range of control characters as it is. */
export function toJson(value: unknown): string {
  return JSON.stringify(value).replace(/[\x7f-\x9f]/g, (control) => `\\u00${control.charCodeAt(0).toString(16)}`);
}
