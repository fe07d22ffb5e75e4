import type { ClusterInfo, IRuleContext } from './custom-rule';
import type { Index, Inventory } from './inventory';
import type { Subject } from './rule';
import { quote } from './wording';
import { GARDENER, OPENSHIFT } from '../manifest/cluster';
import { FieldPath, parsePath } from '../manifest/field-path';
import { InputError } from '../manifest/input-error';
import { Json, at, cloneJson } from '../manifest/json';
import { groupOf } from '../manifest/kind';
import { Manifest, ObjectIdentity } from '../manifest/manifest';

const KIND_NAME = /^[A-Z][A-Za-z0-9-]*(?:\.[a-z0-9-]+)*$/;
/** Kubernetes' versions, which `kubectl get` takes between a kind and its group. */
const WITH_VERSION = /^[^.]+\.v\d+(?:(?:alpha|beta)\d+)?(?:\.|$)/;

const BY_KIND: Index = { keys: ({ identity }) => kindNamesOf(identity) };
const BY_NAME: Index = { keys: ({ identity }) => kindNamesOf(identity).map(kind => nameKey(kind, identity.name, identity.namespace)) };

/** The two ways in which a user's rule can name an object's kind. */
export function kindNamesOf({ apiVersion, kind }: ObjectIdentity): string[] {
  return [kind, `${kind}.${groupOf(apiVersion) || 'core'}`];
}

/** Throws an `InputError` for a name that no object could match, since a rule with one would pass everything. */
export function checkKindName(kind: string): string {
  if (typeof kind === 'string' && KIND_NAME.test(kind) && !WITH_VERSION.test(kind)) return kind;
  throw new InputError(`${quote(kind)} names no kind; write it like "Deployment" or "Deployment.apps", without a version`);
}

/** The context of one call of a user's rule. It hands out only copies. */
export class RuleContext implements IRuleContext {
  public readonly reported: { readonly path: FieldPath; readonly message: string; readonly hint: string }[] = [];
  public readonly identity: ObjectIdentity;
  public readonly manifest: Manifest;
  public readonly previous?: Manifest;
  public readonly cluster: ClusterInfo;

  /** @param copies the rule's own copies of the other objects. Making them anew for each call would take quadratic time. */
  constructor(private readonly subject: Subject, private readonly inventory: Inventory, private readonly copies: WeakMap<Subject, Manifest>) {
    const { identity, object, stored, cluster } = subject;
    this.identity = { ...identity };
    this.manifest = cloneJson(object);
    this.previous = cloneJson(stored);
    this.cluster = {
      name: cluster.name, platform: cluster.platform, openshift: cluster.statedRelease(OPENSHIFT), gardener: cluster.statedRelease(GARDENER),
    };
  }

  // These are arrow functions so that a rule can destructure its context.

  public readonly valueAt = (path: string): Json | undefined => at(this.manifest, ...parsePath(path));

  public readonly findObject = (kind: string, name: string, namespace?: string): Manifest | undefined => {
    const within = (place?: string): Subject | undefined => this.inventory.referent(this.subject, BY_NAME, nameKey(checkKindName(kind), name, place));
    const found = namespace === undefined ? within(this.subject.identity.namespace) ?? within() : within(namespace);
    return found && this.copyOf(found);
  };

  public readonly listObjects = (kind: string): Manifest[] => (
    this.inventory.peers(this.subject, BY_KIND, checkKindName(kind)).filter(other => other !== this.subject).map(other => this.copyOf(other))
  );

  public readonly report = (path: string, message: string, hint: string): void => {
    if ([path, message, hint].some(text => typeof text !== 'string')) throw new Error('report() takes three strings: the path, what is wrong, and the fix');
    this.reported.push({ path: parsePath(path), message, hint });
  };

  private copyOf(other: Subject): Manifest {
    if (!this.copies.has(other)) this.copies.set(other, cloneJson(other.object));
    return this.copies.get(other)!;
  }
}

function nameKey(kind: string, name: string, namespace: string = ''): string {
  return `${kind}\0${namespace}\0${name}`;
}
