import { schemaOf } from '../../../projenrc/schemas/providers';

const ref = (name: string) => ({ $ref: `#/definitions/${name}` });

test.each(['io.k8s.apimachinery.pkg.api.resource.Quantity', 'Quantity.resource.api.pkg.apimachinery.k8s.io'])('keeps only names and types, and knows %s', quantity => {
  const definitions: any = {
    Spec: { type: 'object', description: 'A spec.', required: ['disks'], properties: { disks: { type: 'array', items: ref('Disk') } } },
    Disk: { type: 'object', properties: { size: ref(quantity), mode: { type: 'string', default: '', enum: ['Thin'] } } },
    [quantity]: { type: 'string' },
  };
  const disk = { type: 'object', properties: { size: { format: 'quantity' }, mode: { type: 'string' } } };
  expect(schemaOf('Spec', definitions)).toEqual({ type: 'object', properties: { disks: { type: 'array', items: disk } } });
});

test.each([
  [ref('Gone'), 'has no definition Gone'],
  [{ type: 'number', format: 'double' }, 'Spec has a field of type double'],
  [{ type: 'object' }, 'Spec has a field of type object'],
])('stops at the field %j', (field: any, message) => {
  expect(() => schemaOf('Spec', { Spec: { type: 'object', properties: { field } } })).toThrow(message);
});
