import { createRegistry } from '../src/catalog';
import { kindKey } from '../src/manifest/kind';

// A run asks only the family of a kind for that kind's rules.
test.each(createRegistry().families)('each rule of $name is about kinds of its own family', ({ kinds, rules }) => {
  const own = kinds.map(kindKey);
  expect(rules().filter(rule => rule.kinds.length === 0 || rule.kinds.some(kind => !own.includes(kindKey(kind)))).map(rule => rule.id)).toEqual([]);
});
