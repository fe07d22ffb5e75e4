// Rewrites the compiled index files so that each export loads its module on first use. jsii has no such option for
// JavaScript, and an app that uses one family would otherwise load all five and every L1.
import { readFileSync, writeFileSync } from 'node:fs';

const INDEXES = ['lib/src/index.js', 'lib/imports/index.js'];
const MARK = 'const lazy = {';

function rewrite(compiled: string): string {
  const modules = new Map([...compiled.matchAll(/^var (\w+) = (require\(".+"\));$/gm)].map(([, variable, load]) => [variable, load]));
  const members = [...compiled.matchAll(/^Object\.defineProperty\(exports, "(\w+)", .* return (\w+)\.(\w+); \} \}\);$/gm)]
    .map(([, name, variable, member]) => [name, `${modules.get(variable)}.${member}`]);
  const submodules = [...compiled.matchAll(/^exports\.(\w+) = __importStar\((require\(".+"\))\);$/gm)].map(([, name, load]) => [name, load]);
  if (modules.size + submodules.length !== compiled.match(/require\(/g)?.length) throw new Error('an index may only re-export by name, or as a submodule');

  const entries = [...members, ...submodules];
  return [
    '"use strict";',
    'Object.defineProperty(exports, "__esModule", { value: true });',
    MARK,
    ...entries.map(([name, load]) => `  get ${name}() { return Object.defineProperty(lazy, "${name}", { value: ${load} }).${name}; },`),
    '};',
    // Node finds the named exports for an ES module only in getters of exactly this shape.
    ...entries.map(([name]) => `Object.defineProperty(exports, "${name}", { enumerable: true, get: function () { return lazy.${name}; } });`),
    '',
  ].join('\n');
}

for (const file of INDEXES) {
  const compiled = readFileSync(file, 'utf8');
  if (!compiled.includes(MARK)) writeFileSync(file, rewrite(compiled));
}
