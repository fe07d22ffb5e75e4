import { Effect } from './effect';
import { Rule } from './rule';
import { Kind } from '../manifest/kind';
import { Manifest } from '../manifest/manifest';
import { YieldedSecret } from '../manifest/secret';
import { LocatedContainer } from '../manifest/workload';

/** What the server knows about a request, beyond the object. */
export interface Admission {
  readonly operation: 'create' | 'update';
  /** The cluster's infrastructure platform in lower case, if the user named it. */
  readonly platform?: string;
}

/** What the engine needs of an API family. */
export interface FamilyRules {
  readonly name: string;
  readonly kinds: readonly Kind[];
  readonly rules: readonly Rule[];
  readonly effects: readonly Effect[];
  /** The names that the `platform` option may take for this family's sake. */
  readonly platforms?: readonly string[];
  /** Does what the family's mutating webhooks do, in place, on a private copy that has its CRD defaults. Total, as a rule is. */
  applyDefaults?(object: Manifest, admission: Admission): void;
  /** The Secrets that a controller writes for an object of one of `kinds`. */
  secretsOf?(object: Manifest): readonly YieldedSecret[];
  /** The containers of a workload whose shape this family knows, and undefined for any other object. */
  containersOf?(object: Manifest): readonly LocatedContainer[] | undefined;
}
