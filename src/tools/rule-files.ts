import { existsSync } from 'node:fs';
import { InputError } from '../manifest/input-error';
import type { IRule } from '../validation/custom-rule';
import { checkRule } from '../validation/custom-rules';

/**
 * Runs a JavaScript file, and returns the rule or the list of rules that is its default export. Throws an `InputError` if that fails.
 *
 * @param file an absolute path
 */
export function loadRules(file: string): IRule[] {
  if (!existsSync(file)) throw new InputError(`there is no file ${file}`);
  let exported: { readonly default?: unknown } | undefined;
  try {
    exported = require(file); // eslint-disable-line @typescript-eslint/no-require-imports
  } catch (error) {
    const [cause] = String(error).split('\n');
    throw new InputError(`${/\.[cm]?ts$/.test(file) ? 'compile it to JavaScript first' : 'it cannot be loaded'}: ${cause}`, { cause: error });
  }
  const rules = [exported?.default ?? exported].flat() as IRule[];
  if (rules.some(rule => typeof rule?.check !== 'function')) {
    throw new InputError('its default export, or module.exports, must be a rule or a list of rules, each with a method "check"');
  }
  rules.forEach(checkRule);
  return rules;
}
