import { FORMATS } from './formats';
import { Validator } from './shape';
import type { ClusterContext } from '../../manifest/cluster';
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

/**
 * The validator of one version of a kind, loaded on first use. Undefined for a version that is not served.
 *
 * @param cluster left out for the pinned release
 */
export function validatorOf(kind: Kind, apiVersion: string, cluster?: ClusterContext): Validator | undefined {
  const version = versionOf(apiVersion);
  if (!kind.versions.includes(version)) return undefined;
  const pinned = load(kind, version);
  const change = cluster && pinned.changes.find(release => !cluster.has(pinned.product!, release));
  return change ? load(kind, `${version}.before-${change}`) : pinned;
}

function load(kind: Kind, variant: string): Validator {
  let variants = loaded.get(kind);
  if (!variants) loaded.set(kind, variants = new Map());
  // eslint-disable-next-line @typescript-eslint/no-require-imports
  if (!variants.has(variant)) variants.set(variant, require(`#validators/${kind.plural}.${kind.group}.${variant}`)(RUNTIME));
  return variants.get(variant)!;
}
