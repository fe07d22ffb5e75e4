// It needs UPSTREAM_GIT: `npx projen test:releases`.
import { providerSchemas } from '../../../projenrc/schemas/providers';
import { PROVIDER_KINDS } from '../../../src/machineapi/api/provider-kinds';
import { schemaOf as shipped } from '../../../src/machineapi/api/value/schema';

test('the shipped schemas are those of the supported releases', () => {
  expect(Object.fromEntries(PROVIDER_KINDS.map(provider => [provider.platform, shipped(provider)]))).toEqual(providerSchemas());
});
