import type { Effect } from './effect';
import type { Rule, Subject } from './rule';
import type { ValueView } from './values';
import { ClusterContext } from '../manifest/cluster';
import type { ControllerField } from '../manifest/controller-fields';
import { GroupKind, Kind } from '../manifest/kind';
import { Manifest } from '../manifest/manifest';
import { YieldedSecret } from '../manifest/secret';
import { LocatedContainer } from '../manifest/workload';

/** What the server knows about a request, beyond the object. */
export interface Admission {
  readonly operation: 'create' | 'update';
  readonly cluster: ClusterContext;
}

/** What the engine needs of an API family. */
export interface FamilyRules {
  readonly name: string;
  readonly kinds: readonly Kind[];
  /** Real kinds of the family's product that are not checked, and whose names could be taken for a slip. */
  readonly uncheckedKinds?: readonly GroupKind[];
  readonly valueViews?: readonly ValueView[];
  /** The names that the `platform` option may take for this family's sake. */
  readonly platforms?: readonly string[];
  /**
   * Loads the rules, each of which is about some of `kinds`. A run calls it when it meets one of those kinds.
   *
   * @param variant leaves out the rules that can find nothing in an object of this variant
   */
  rules(variant?: string): readonly Rule[];
  /** What decides, besides its kind, which rules an object needs, such as a machine's provider. */
  variantOf?(subject: Subject): string;
  /** Loads the effects. */
  effects(): readonly Effect[];
  /** What the family's mutating webhooks make of an object that has its CRD defaults. Must not change it or throw, whatever JSON it holds. */
  withDefaults?(object: Manifest, admission: Admission): Manifest;
  /** The fields of an object that controllers write over the manifest's values. */
  controllerFieldsOf?(object: Manifest): readonly ControllerField[];
  /** An object that was read right after its apply, with the status that update rules read as its controller will have reported it. */
  onceReconciled?(object: Manifest): Manifest;
  /** The Secrets that a controller writes for an object of one of `kinds`. */
  secretsOf?(object: Manifest): readonly YieldedSecret[];
  /** The containers of a workload whose shape this family knows, and undefined for any other object. */
  containersOf?(object: Manifest): readonly LocatedContainer[] | undefined;
}
