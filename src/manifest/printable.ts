/** Control characters, line separators, spaces that pass for a plain one or for nothing, and the marks that reverse the direction of text. */
const UNPRINTABLE = /[\p{Cc}\u00a0\u200b\ufeff\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

/** One line of text that is safe on a terminal: whatever could move the cursor or hide text is written as an escape. */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, character => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);
}
