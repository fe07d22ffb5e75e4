import { applyOnto, lastAppliedOf } from './apply';
import { FamilyRules } from './family';
import { Fault, Subject } from './rule';
import { checkSchema, decode, inVersionOf } from './schema';
import { isExport, withoutClusterFields } from '../manifest/cluster-fields';
import { FieldPath } from '../manifest/field-path';
import { at, jsonEqual } from '../manifest/json';
import { Kind, isKind } from '../manifest/kind';
import { Document, Manifest, ObjectIdentity, identify } from '../manifest/manifest';
import { append } from '../manifest/maps';

/** An object after the server's own stages, and what those found. */
export interface Admitted {
  readonly subject: Subject;
  readonly faults: Fault[];
  /** False for a kind or version that is not served: no rule can judge it. */
  readonly served: boolean;
}

interface Entry {
  readonly kind: Kind;
  readonly family: FamilyRules;
}

/** The API server's stages up to the schema, in its order: unknown fields, CRD defaults, the family's defaults, schema. */
export class Admitter {
  private readonly kinds = new Map<string, Entry[]>();

  constructor(families: readonly FamilyRules[], private readonly platform?: string) {
    for (const family of families) {
      for (const kind of family.kinds) append(this.kinds, kind.kind, { kind, family });
    }
  }

  public identityOf({ manifest }: Document): ObjectIdentity {
    return identify(manifest, this.entryOf(manifest)?.kind.namespaced);
  }

  /** Admits a manifest as `kubectl apply` would send it: a create, or a merge into the previous object. */
  public admit(document: Document, position: number, previous?: Manifest): Admitted {
    const written = document.manifest;
    const kind = this.entryOf(written)?.kind;
    const identity = identify(written, kind?.namespaced);
    let unchanged = false;

    if (previous) {
      const stored = this.storedFormOf(kind ? inVersionOf(kind, previous, written) : previous);
      const lastApplied = lastAppliedOf(previous);
      const decodingFaults: Fault[] = [];
      const merged = applyOnto(stored, lastApplied, written);
      const object = this.withDefaults(merged, 'update', decodingFaults);
      if (object && stored.status !== undefined) object.status = stored.status;
      // A field that the manifest lacks is one of the stored version, which the server would have converted.
      const faults = decodingFaults.filter(({ path }) => at(written, ...path) !== undefined && !isServedField(path, previous, written));
      unchanged = isExport(previous)
        ? faults.length === 0 && jsonEqual(object, stored)
        : jsonEqual(withoutClusterFields(written), lastApplied);
      if (!unchanged) {
        if (kind && object) checkSchema(kind, object, stored, faults);
        const subject: Subject = { document, identity, kind, position, operation: 'update', written, object: object ?? merged, stored, unchanged };
        return { subject, faults, served: Boolean(kind && object) };
      }
    }

    const faults: Fault[] = [];
    const object = this.withDefaults(written, 'create', faults);
    if (kind && object) checkSchema(kind, object, undefined, faults);
    // Most copies gain nothing. Letting those go at once spares the collector a second set of all objects.
    const kept = object && !jsonEqual(object, written) ? object : written;
    const subject: Subject = { document, identity, kind, position, operation: 'create', written, object: kept, unchanged };
    return { subject, faults, served: Boolean(kind && object) };
  }

  /** A previous object, as the subject of a delete. */
  public existing(document: Document, position: number): Subject {
    const written = document.manifest;
    const stored = this.storedFormOf(written);
    const kind = this.entryOf(written)?.kind;
    return { document, identity: this.identityOf(document), kind, position, operation: 'delete', written, object: stored, stored, unchanged: false };
  }

  /** An export is what the cluster holds. Any other previous manifest gained its defaults when it was created. */
  private storedFormOf(previous: Manifest): Manifest {
    const stored = this.withDefaults(previous, isExport(previous) ? 'update' : 'create', []) ?? previous;
    return previous.status === undefined ? stored : { ...stored, status: previous.status };
  }

  private withDefaults(manifest: Manifest, operation: 'create' | 'update', faults: Fault[]): Manifest | undefined {
    const entry = this.entryOf(manifest);
    if (!entry) return manifest;
    const object = decode(entry.kind, manifest, faults);
    if (object) entry.family.applyDefaults?.(object, { operation, platform: this.platform });
    return object;
  }

  private entryOf(manifest: Manifest): Entry | undefined {
    return this.kinds.get(manifest.kind)?.find(({ kind }) => isKind(manifest, kind));
  }
}

/** An export shows only what its cluster serves, so a field in it that our schema lacks is one of a newer release or a preview. */
function isServedField(path: FieldPath, previous: Manifest, written: Manifest): boolean {
  return isExport(previous) && previous.apiVersion === written.apiVersion && at(previous, ...path) !== undefined;
}
