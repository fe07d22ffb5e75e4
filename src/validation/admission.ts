import { applyOnto, lastAppliedOf } from './apply';
import { Admission } from './family';
import { Registry } from './registry';
import { Fault, Subject } from './rule';
import { checkSchema, decode, inVersionOf } from './schema';
import { didYouMean, quote } from './wording';
import { ClusterContext, ClusterStatement } from '../manifest/cluster';
import { isExport, withoutClusterFields } from '../manifest/cluster-fields';
import { FieldPath } from '../manifest/field-path';
import { InputError } from '../manifest/input-error';
import { at, jsonEqual } from '../manifest/json';
import { Document, Manifest, ObjectIdentity, identify } from '../manifest/manifest';

/** An object after the server's own stages, and what those found. */
export interface Admitted {
  readonly subject: Subject;
  readonly faults: Fault[];
  /** False for a kind or version that is not served: no rule can judge it. */
  readonly served: boolean;
}

/** The API server's stages up to the schema, in its order: unknown fields, CRD defaults, the family's defaults, schema. */
export class Admitter {
  private readonly contexts = new Map<ClusterContext | undefined, ClusterContext>();

  /** @param overrides what holds for every cluster. An `InputError` is thrown if it cannot be right. */
  constructor(private readonly registry: Registry, private readonly overrides: ClusterStatement = {}) {
    this.clusterOf({});
  }

  /** The clusters of the documents seen so far. */
  public get clusters(): ClusterContext[] {
    return [...this.contexts.values()];
  }

  public identityOf({ manifest }: Document): ObjectIdentity {
    return identify(manifest, this.registry.lookUp(manifest)?.kind.namespaced);
  }

  /** Admits a manifest as `kubectl apply` would send it: a create, or a merge into the previous object. */
  public admit(document: Document, position: number, previous?: Manifest): Admitted {
    const written = document.manifest;
    const kind = this.registry.lookUp(written)?.kind;
    const identity = identify(written, kind?.namespaced);
    const cluster = this.clusterOf(document);
    let unchanged = false;

    if (previous) {
      const stored = this.storedFormOf(kind ? inVersionOf(kind, previous, written) : previous, cluster);
      const lastApplied = lastAppliedOf(previous);
      const decodingFaults: Fault[] = [];
      const merged = applyOnto(stored, lastApplied, written);
      const object = this.withDefaults(merged, { operation: 'update', cluster }, decodingFaults);
      if (object && stored.status !== undefined) object.status = stored.status;
      // A field that the manifest lacks is one of the stored version, which the server would have converted.
      const faults = decodingFaults.filter(({ path }) => at(written, ...path) !== undefined && !isServedField(path, previous, written));
      unchanged = isExport(previous)
        ? faults.length === 0 && jsonEqual(object, stored)
        : jsonEqual(withoutClusterFields(written), lastApplied);
      if (!unchanged) {
        if (kind && object) checkSchema(kind, object, stored, faults, cluster);
        const subject: Subject = { document, identity, cluster, kind, position, operation: 'update', written, object: object ?? merged, stored, unchanged };
        return { subject, faults, served: Boolean(kind && object) };
      }
    }

    const faults: Fault[] = [];
    const object = this.withDefaults(written, { operation: 'create', cluster }, faults);
    if (kind && object) checkSchema(kind, object, undefined, faults, cluster);
    // Most decoded copies equal the manifest. Dropping those at once halves the memory that a large run holds.
    const kept = object && !jsonEqual(object, written) ? object : written;
    const subject: Subject = { document, identity, cluster, kind, position, operation: 'create', written, object: kept, unchanged };
    return { subject, faults, served: Boolean(kind && object) };
  }

  /** A previous object, as the subject of a delete. */
  public existing(document: Document, position: number): Subject {
    const written = document.manifest;
    const cluster = this.clusterOf(document);
    const stored = this.storedFormOf(written, cluster);
    const kind = this.registry.lookUp(written)?.kind;
    return { document, identity: this.identityOf(document), cluster, kind, position, operation: 'delete', written, object: stored, stored, unchanged: false };
  }

  /** An export is what the cluster holds. Any other previous manifest gained its defaults when it was created. */
  private storedFormOf(previous: Manifest, cluster: ClusterContext): Manifest {
    const stored = this.withDefaults(previous, { operation: isExport(previous) ? 'update' : 'create', cluster }, []) ?? previous;
    return previous.status === undefined ? stored : { ...stored, status: previous.status };
  }

  private withDefaults(manifest: Manifest, admission: Admission, faults: Fault[]): Manifest | undefined {
    const entry = this.registry.lookUp(manifest);
    if (!entry) return manifest;
    const object = decode(entry.kind, manifest, faults, admission.cluster);
    if (object) entry.family.applyDefaults?.(object, admission);
    return object;
  }

  private clusterOf({ cluster: stated }: Pick<Document, 'cluster'>): ClusterContext {
    let cluster = this.contexts.get(stated);
    if (cluster) return cluster;
    this.contexts.set(stated, cluster = (stated ?? new ClusterContext()).with(this.overrides));
    const { name, platform } = cluster;
    if (platform === undefined || this.registry.platforms.includes(platform)) return cluster;
    throw new InputError(`${name === undefined ? '' : `${name}: `}unknown platform ${quote(platform)}; ${didYouMean(platform, this.registry.platforms)}`);
  }
}

/** An export shows only what its cluster serves, so a field in it that our schema lacks is one of a newer release or a preview. */
function isServedField(path: FieldPath, previous: Manifest, written: Manifest): boolean {
  return isExport(previous) && previous.apiVersion === written.apiVersion && at(previous, ...path) !== undefined;
}
