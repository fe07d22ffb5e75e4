// What a policy's expressions can read. A value that only the cluster knows gives no verdict when it is read.
import { FREE_MAPS, SERVER_SET_FIELDS, asAdmitted, isBuiltIn } from './built-in';
import type { Request } from './request';
import { SERVER_METADATA } from '../../manifest/cluster-fields';
import { Json, isMap } from '../../manifest/json';
import { Manifest } from '../../manifest/manifest';
import type { Expression } from '../cel/expression';
import { withName } from '../cel/schema-rules';
import { Converter, Work } from '../cel/values';
import { NotChecked } from '../schema/matcher';

/** An object that a policy reads. */
export interface Known {
  readonly object: Manifest;
  /** Whether a CRD has given it all its defaults. */
  readonly isDefaulted: boolean;
  readonly isNamespaced?: boolean;
}

/** Why the absence of a field proves nothing, or undefined if it is really absent. */
type Unknown = (field: string) => string | undefined;

export class Variables {
  public readonly work = new Work(false);
  private readonly ofRequest: ReadonlyMap<string, unknown>;

  constructor(request: Request, namespace: Known | undefined) {
    const { subject: { identity, object, stored, operation, schema }, group, version, resource, isNamespaced } = request;
    const valueOf = (manifest: Manifest): unknown => this.valueOf({ object: manifest, isDefaulted: schema?.isCustom ?? false, isNamespaced });
    const [kind, target] = [{ group, version, kind: identity.kind }, { group, version, resource }];
    const stated = {
      kind,
      requestKind: kind,
      resource: target,
      requestResource: target,
      name: identity.name || undefined,
      namespace: request.isNamespace ? identity.name : isNamespaced ? identity.namespace : undefined,
      operation: request.operation,
      dryRun: false,
    };
    const live = (name: string): Unknown => field => `it reads ${name}.${field}, which needs a live request`;
    const isAbsent = (field: string): boolean => /^(?:name|subResource|requestSubResource)$/.test(field) || (field === 'namespace' && isNamespaced === false);

    this.ofRequest = new Map([
      ['object', operation === 'delete' ? null : valueOf(withName(object))],
      ['oldObject', stored ? valueOf(stored) : null],
      ['request', this.guarded(new Converter().valueOf(stated) as Map<string, unknown>, field => isAbsent(field) ? undefined : live('request')(field))],
      ['authorizer', this.guarded(new Map(), live('authorizer'))],
      ['namespaceObject', isNamespaced === false ? null : namespace ? this.valueOf(namespace) : this.guarded(new Map(), () => 'the Namespace is not in the input')],
    ]);
  }

  /** The variables of one policy with one parameter object. Each of the policy's own is evaluated when it is first read. */
  public of(expressions: ReadonlyMap<string, Expression>, params: Known | undefined): ReadonlyMap<string, unknown> {
    const results = new Map<string, { readonly value?: unknown; readonly error?: unknown }>();
    const get = (name: string): unknown => {
      if (!results.has(name)) {
        results.set(name, { error: new NotChecked(`the variable ${name} depends on itself, or does not exist`) });
        try {
          if (expressions.has(name)) results.set(name, { value: expressions.get(name)!.evaluate(all, this.work) });
        } catch (error) {
          results.set(name, { error });
        }
      }
      const { value, error } = results.get(name)!;
      if (error instanceof NotChecked) this.work.giveUp(error.message);
      if (error) throw error;
      return value;
    };
    const all: Map<string, unknown> = new Map(this.ofRequest).set('params', params ? this.valueOf(params) : null).set('variables', Object.assign(new Map(), { get }));
    return all;
  }

  private valueOf({ object, isDefaulted, isNamespaced }: Known): unknown {
    const builtIn = isBuiltIn(object);
    const serverSet: Unknown = field => `it reads ${field}, which the server may set`;
    const inMetadata: Unknown = field => {
      if (field === 'namespace' && isNamespaced !== false) return 'the object states no namespace';
      return SERVER_METADATA.includes(field) ? serverSet(field) : undefined;
    };
    const elsewhere: Unknown = field => {
      if (builtIn) return SERVER_SET_FIELDS.has(field) || (field === 'selector' && object.kind === 'Job') ? serverSet(field) : undefined;
      return isDefaulted ? undefined : `it reads ${field}, which is absent, and the defaults of ${object.kind} are unknown`;
    };
    const atRoot: Unknown = field => field === 'status' ? serverSet(field) : elsewhere(field);

    const convert = (json: Json, unknown: Unknown | undefined): unknown => {
      if (Array.isArray(json)) return json.map(item => convert(item, unknown));
      if (!isMap(json)) return Number.isInteger(json) ? BigInt(json as number) : json;
      const below = (key: string): Unknown | undefined => {
        if (unknown === atRoot && key === 'metadata') return inMetadata;
        return unknown && unknown !== inMetadata && !FREE_MAPS.has(key) ? elsewhere : undefined;
      };
      const present = Object.entries(json).filter(([, value]) => value !== undefined && (value !== null || isDefaulted));
      const map = new Map(present.map(([key, value]) => [key, convert(value!, below(key))]));
      return unknown ? this.guarded(map, unknown) : map;
    };
    return convert(builtIn ? asAdmitted(object) : object, atRoot);
  }

  /** The library reads every field with `get`, and takes no subclass of `Map`. */
  private guarded(map: Map<string, unknown>, unknown: Unknown): Map<string, unknown> {
    return Object.assign(map, {
      get: (field: string): unknown => {
        const reason = map.has(field) ? undefined : unknown(field);
        return reason === undefined ? Map.prototype.get.call(map, field) : this.work.giveUp(reason);
      },
    });
  }
}
