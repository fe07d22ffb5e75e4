// The kinds of the CRDs and OpenAPI documents that a user passes in.
import { kindOfCrd } from './crd';
import { kindsOfOpenApi } from './openapi';
import { Schema } from './shape';
import { Definition } from './well-formed';
import { Json, at, jsonEqual } from '../../manifest/json';
import { Kind, kindKey } from '../../manifest/kind';
import { Notice } from '../notice';

/** A kind with a schema of the user's. */
export interface GivenKind {
  readonly kind: Kind;
  /** Whether it is a custom resource, as opposed to a Go type of the API server. */
  readonly isCustom: boolean;
  /** The schema of each version, which is prepared when it is first asked for. */
  readonly schemas: ReadonlyMap<string, () => Schema>;
  /** Whether the cluster is known to serve no other version. */
  readonly isComplete: boolean;
}

/** Throws an `InputError` for a malformed definition. A CRD beats an OpenAPI document, and a later definition an earlier one. */
export function givenKindsOf(definitions: readonly Definition[], notices: Notice[]): GivenKind[] {
  const kinds = new Map<string, GivenKind>();
  for (const given of definitions.filter(isOpenApi).flatMap(kindsOfOpenApi)) {
    const schemas = new Map([...kinds.get(kindKey(given.kind))?.schemas ?? [], ...given.schemas]);
    kinds.set(kindKey(given.kind), { ...given, kind: { ...given.kind, versions: [...schemas.keys()] }, schemas });
  }

  const crds = new Map<string, Definition>();
  for (const definition of definitions.filter(candidate => !isOpenApi(candidate))) {
    const given = kindOfCrd(definition);
    const earlier = crds.get(kindKey(given.kind));
    if (earlier && !jsonEqual(specOf(earlier), specOf(definition))) {
      const message = `${earlier.file} and ${definition.file} hold different CRDs of ${given.kind.kind}.${given.kind.group}; the later one is used`;
      notices.push({ id: 'schema/given-twice', message });
    }
    crds.set(kindKey(given.kind), definition);
    kinds.set(kindKey(given.kind), given);
  }
  return [...kinds.values()];
}

function specOf(crd: Definition): Json | undefined {
  return (crd.whole?.() ?? crd).value.spec;
}

function isOpenApi({ value }: Definition): boolean {
  return at(value, 'kind') !== 'CustomResourceDefinition';
}
