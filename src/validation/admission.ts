import { applyOnto, lastAppliedOf } from './apply';
import { Doubts } from './doubts';
import { Admission } from './family';
import { Severity } from './finding';
import type { Inventories } from './inventory';
import { Registry } from './registry';
import { Fault, Operation, Subject, fault } from './rule';
import { checkSchema, decode, unservedVersionFault } from './schema';
import { celRule, missing, unservedVersion, wrongType } from './schema/rules';
import { didYouMean, quote } from './wording';
import { ClusterContext, ClusterStatement } from '../manifest/cluster';
import { isExport, withoutClusterFields } from '../manifest/cluster-fields';
import { FieldPath, isWithin } from '../manifest/field-path';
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
  public readonly doubts = new Doubts();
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
    const schema = this.registry.schemaOf(written, cluster);
    let unchanged = false;
    const subjectOf = (operation: Operation, object: Manifest, stored?: Manifest): Subject => (
      { document, identity, cluster, kind, schema, position, operation, written, object, stored, unchanged }
    );

    if (previous) {
      // Where versions differ only in name, the server hands out the stored object in the version that the client uses.
      const stored = this.storedFormOf(schema?.converts === false ? { ...previous, apiVersion: written.apiVersion } : previous, cluster);
      const lastApplied = lastAppliedOf(previous);
      const decodingFaults: Fault[] = [];
      const merged = applyOnto(stored, lastApplied, written);
      const writesStatus = schema?.dropsStatus === false;
      if (writesStatus) merged.status = written.status ?? (isExport(previous) ? stored.status : undefined);
      let object = this.withDefaults(merged, { operation: 'update', cluster }, decodingFaults);
      if (object && !writesStatus && stored.status !== undefined) object = { ...object, status: stored.status };
      // A field that the manifest lacks is one of the stored version, which the server would have converted.
      const faults = decodingFaults.filter(({ path }) => at(written, ...path) !== undefined && !isServedField(path, previous, written));
      unchanged = isExport(previous)
        ? faults.length === 0 && jsonEqual(object, stored)
        : jsonEqual(withoutClusterFields(written), lastApplied) && (!writesStatus || jsonEqual(written.status, previous.status));
      if (!unchanged) return this.checked(subjectOf('update', object ?? merged, stored), faults);
    }

    const faults: Fault[] = [];
    return this.checked(subjectOf('create', this.withDefaults(written, { operation: 'create', cluster }, faults) ?? written), faults);
  }

  /** A previous object, as the subject of a delete. */
  public existing(document: Document, position: number): Subject {
    const written = document.manifest;
    const cluster = this.clusterOf(document);
    const stored = this.storedFormOf(written, cluster);
    const [kind, schema, identity] = [this.registry.lookUp(written)?.kind, this.registry.schemaOf(written, cluster), this.identityOf(document)];
    return { document, identity, cluster, kind, schema, position, operation: 'delete', written, object: stored, stored, unchanged: false };
  }

  /** Adds the faults that the user's policies find. They read other objects, so every object must have been admitted first. */
  public applyPolicies({ subject, faults }: Admitted, inventoryOf: Inventories, doubts: Doubts): void {
    const { policies } = this.registry;
    if (!policies || subject.document.partial || faults.some(({ rule }) => rule === wrongType || rule === unservedVersion)) return;
    faults.push(...policies.faultsOf(subject, inventoryOf(subject), doubts.about(subject)));
  }

  private checked(subject: Subject, faults: Fault[]): Admitted {
    const { kind, schema, identity } = subject;
    if (schema && at(subject.written, 'sops', 'mac') !== undefined) {
      this.doubts.about(subject)([], 'the object', 'it is encrypted with SOPS');
      return { subject, faults: [], served: false };
    }
    if (schema) checkSchema(schema, subject, faults, this.doubts.about(subject));
    if (!kind && this.registry.additions.requireSchemas) {
      faults.push(fault(missing, ['kind'], `there is no schema for ${identity.kind} of ${identity.apiVersion}`, 'pass in its CRD or its OpenAPI document'));
    }
    return { subject, faults, served: schema !== undefined };
  }

  /** An export is what the cluster holds. Any other previous manifest gained its defaults when it was created. */
  private storedFormOf(previous: Manifest, cluster: ClusterContext): Manifest {
    const stored = this.withDefaults(previous, { operation: isExport(previous) ? 'update' : 'create', cluster }, []) ?? previous;
    const lacksStatus = previous.status !== undefined && stored.status === undefined;
    return lacksStatus ? { ...stored, status: previous.status } : stored;
  }

  private withDefaults(manifest: Manifest, admission: Admission, faults: Fault[]): Manifest | undefined {
    const entry = this.registry.lookUp(manifest);
    if (!entry) return manifest;
    const schema = this.registry.schemaOf(manifest, admission.cluster);
    if (!schema) {
      faults.push(unservedVersionFault(entry.given?.isComplete ? entry.given.kind : entry.kind, manifest));
      return undefined;
    }
    const object = decode(entry.kind, schema, manifest, faults);
    return entry.family.withDefaults?.(object, admission) ?? object;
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

/** The faults of admission and those of a family's rules, without any that would only say the same thing again. */
export function withRuleFaults(admission: readonly Fault[], ofRules: readonly Fault[]): readonly Fault[] {
  if (ofRules.length === 0) return admission;
  const refused = admission.filter(({ rule, severity, path }) => severity === Severity.ERROR && rule !== celRule && path.length > 0);
  const news = ofRules.filter(({ path }) => !refused.some(found => isWithin(path, found.path)));
  // A family has a rule for each CEL rule of its CRDs. Its finding has the fix, and the id that suppressions name.
  const errors = news.filter(({ severity }) => severity === Severity.ERROR);
  const isCovered = ({ rule, path }: Fault): boolean => rule === celRule && errors.some(found => isWithin(found.path, path));
  return [...admission.filter(found => !isCovered(found)), ...news];
}

/** An export shows only what its cluster serves, so a field in it that our schema lacks is one of a newer release or a preview. */
function isServedField(path: FieldPath, previous: Manifest, written: Manifest): boolean {
  return isExport(previous) && previous.apiVersion === written.apiVersion && at(previous, ...path) !== undefined;
}
