import { FORMATS } from './formats';
import { Validator } from './shape';
import { Kind, versionOf } from '../../manifest/kind';

/** etcd stores no larger object. Far longer text would overflow the stack of the regular expression engine. */
const LONGEST_MATCH = 1.5 * 1024 * 1024;

/** All that compiled code needs from outside, so that Ajv is not needed at run time. */
const RUNTIME = {
  formats: FORMATS,
  characterCount: (text: string): number => text.length - (text.match(/[\u{10000}-\u{10ffff}]/gu)?.length ?? 0),
  matcher: (pattern: string, flags: string): Pick<RegExp, 'test'> => {
    const expression = new RegExp(pattern, flags);
    return { test: text => text.length <= LONGEST_MATCH && expression.test(text) };
  },
};

const loaded = new WeakMap<Kind, Map<string, Validator>>();

/** The validator of one version of a kind, loaded on first use. Undefined for a version that is not served. */
export function validatorOf(kind: Kind, apiVersion: string): Validator | undefined {
  let versions = loaded.get(kind);
  if (!versions) loaded.set(kind, versions = new Map());
  let validator = versions.get(apiVersion);
  if (!validator && kind.versions.includes(versionOf(apiVersion))) {
    // eslint-disable-next-line @typescript-eslint/no-require-imports
    validator = require(`#validators/${kind.plural}.${kind.group}.${versionOf(apiVersion)}`)(RUNTIME) as Validator;
    versions.set(apiVersion, validator);
  }
  return validator;
}
