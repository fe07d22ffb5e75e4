import { Fault, Rule, Subject } from './rule';
import { at, leaves } from '../manifest/json';
import { placeholderIn } from '../manifest/placeholder';

/** A word of a message that can only be the name of a field. */
const FIELD_NAME = /\b[a-z]+[A-Z]\w*/g;

/** The faults of a partial object that no other field could mend: those of the values that it states. */
export function statedFaults({ written, stored }: Subject, faults: readonly Fault[]): Fault[] {
  const words = new Set([...leaves(written)].flatMap(([path, leaf]) => [...path, leaf]));
  return faults.filter(({ rule, path, message }) => {
    const value = at(written, ...path);
    if (value === undefined || rule.needsWholeObject || placeholderIn(`${path.at(-1)} ${typeof value === 'string' ? value : ''} ${message}`)) return false;
    if (/(?:^schema\/(?:type|duplicate-item)|unknown-field)$/.test(rule.id)) return true;
    // A map or a list may be merged with more entries.
    if (typeof value === 'object') return false;
    if (rule.id.startsWith('schema/')) return true;
    const isChange = (rule as Partial<Rule>).operations?.join() === 'update';
    return !(isChange && at(stored, ...path) === undefined) && (message.match(FIELD_NAME) ?? []).every(name => words.has(name));
  });
}
