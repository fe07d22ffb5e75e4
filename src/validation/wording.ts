import { distance } from 'fastest-levenshtein';
import { Json } from '../manifest/json';

const LONGEST_QUOTE = 80;

/** A user's value for a message: as JSON, and cut short if long. Never pass it a Secret's value. */
export function quote(value: Json | undefined): string {
  const text = value === undefined ? 'nothing' : JSON.stringify(value);
  return text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE - 3)}...` : text;
}

/** `a, b or c`. */
export function anyOf(choices: readonly string[]): string {
  return choices.length > 1 ? `${choices.slice(0, -1).join(', ')} or ${choices.at(-1)}` : choices.join('');
}

/** The choice that a word is most likely a slip for, if any is close. */
export function closest(word: string, choices: readonly string[]): string | undefined {
  let best: string | undefined;
  let bestDistance = Math.min(Math.floor(word.length / 3), 3) + 1;
  for (const choice of choices) {
    if (Math.abs(choice.length - word.length) >= bestDistance) continue;
    const edits = distance(word.toLowerCase(), choice.toLowerCase());
    if (edits < bestDistance) [best, bestDistance] = [choice, edits];
  }
  return best;
}

/** A hint that offers the closest choice, or else says `otherwise`. */
export function didYouMean(word: Json | undefined, choices: readonly string[], otherwise: string = `use ${anyOf(choices)}`): string {
  const match = typeof word === 'string' ? closest(word, choices) : undefined;
  return match === undefined ? otherwise : `did you mean ${quote(match)}?`;
}
