import { claimCrdOf } from '../../projenrc/schemas/appcat-claims';
import { Crd, STRING, crdOf, listOf, oneOf, readCrds, struct } from '../../projenrc/schemas/crd';
import { factsOf, withRemovals, withRemovalsRestored } from '../../projenrc/schemas/facts';
import { createRegistry } from '../../src/catalog';

function widget(schemas: Record<string, any>): Crd {
  const versions = Object.entries(schemas).map(([name, schema]) => ({ name, served: true, storage: true, schema: { openAPIV3Schema: schema } }));
  return crdOf({ group: 'example.org', names: { kind: 'Widget', plural: 'widgets' }, scope: 'Namespaced', versions });
}

const schemaOf = (crd: Crd) => crd.spec.versions[0].schema.openAPIV3Schema;

test('schemas/ and the catalog hold the same kinds, versions and scopes', () => {
  const fromSchemas = readCrds().map(({ spec: { group, names, scope, versions } }) => (
    [group, names.kind, names.plural, scope === 'Namespaced', versions.filter(({ served }) => served).map(({ name }) => name).sort()].join()
  ));
  const fromCatalog = createRegistry().kinds.map(({ group, kind, plural, namespaced, versions }) => (
    [group, kind, plural, namespaced, [...versions].sort()].join()
  ));
  expect(fromSchemas.sort()).toEqual(fromCatalog.sort());
});

describe('extraction', () => {
  test('drops prose and CEL text, but not a field that is named description', () => {
    const cel = [{ rule: 'self != "x"', message: 'theirs' }];
    const upstream = { type: 'object', description: 'theirs', properties: { description: { ...STRING, 'x-kubernetes-validations': cel } } };
    expect(schemaOf(factsOf(widget({ v1: upstream })))).toEqual({
      type: 'object',
      properties: { description: { 'type': 'string', 'x-cel-digests': [expect.stringMatching(/^[0-9a-f]{12}$/)] } },
    });
  });

  test('stops at a keyword that would go unchecked', () => {
    const upstream = struct({ size: { type: 'integer', multipleOf: 2 } as any });
    expect(() => factsOf(widget({ v1: upstream }))).toThrow('Widget.size uses the keyword multipleOf');
  });

  test('derives a claim from the parameters alone', () => {
    const parameters = struct({ alertmanagerConfigTemplate: struct({ route: STRING }) });
    const claim = schemaOf(claimCrdOf(widget({ v1: struct({ spec: struct({ parameters, deletionPolicy: STRING }) }) })));
    const spec = claim.properties!.spec.properties!;
    expect(claim.required).toEqual(['spec']);
    expect(spec).not.toHaveProperty('deletionPolicy');
    expect(spec.writeConnectionSecretToRef.properties).toEqual({ name: STRING });
    expect(spec.parameters.properties!.alertmanagerConfigTemplate).toEqual({ 'type': 'object', 'x-kubernetes-preserve-unknown-fields': true });
  });
});

describe('what upstream removes', () => {
  const old = struct({ parts: listOf(struct({ colour: oneOf('red', 'blue'), weight: STRING })) });
  const slim = struct({ parts: listOf(struct({ colour: oneOf('red') })) });
  const moved = withRemovals(widget({ v1: slim }), widget({ v1: old }));

  test('is no longer valid, and stays in the L1', () => {
    const { properties } = schemaOf(moved).properties!.parts.items!;
    expect([Object.keys(properties!), properties!.colour.enum]).toEqual([['colour'], ['red']]);
    expect(withRemovalsRestored(schemaOf(moved))).toEqual(old);
  });

  test('stays over later releases', () => {
    expect(withRemovals(widget({ v1: slim }), moved)).toEqual(moved);
  });

  test('is valid again when it comes back', () => {
    expect(schemaOf(withRemovals(widget({ v1: old }), moved))).toEqual(old);
  });

  test('keeps its place if it is a version, so that no class changes its name', () => {
    const { versions } = withRemovals(widget({ v1: slim }), widget({ v1beta1: old })).spec;
    expect(versions.map(({ name, served }) => [name, served])).toEqual([['v1beta1', false], ['v1', true]]);
  });
});
