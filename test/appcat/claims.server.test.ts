import { COMPLETE, MINIMAL, manifestsOf } from './samples';
import { describeWithApiServer } from '../support/api-server';
import { synthExample } from '../support/examples';

describeWithApiServer('the AppCat claims', server => {
  test('are accepted with their defaults, with every prop, and as the example writes them', async () => {
    expect(await server.refusals([...manifestsOf(MINIMAL), ...manifestsOf(COMPLETE), ...synthExample('appcat').manifests])).toEqual([]);
  });

  test('are stored with deletion protection, backups and TLS on', async () => {
    const created = await server.createAll(manifestsOf(MINIMAL));
    const stored: Record<string, any> = Object.fromEntries(created.map(({ kind, spec }) => [kind, spec.parameters]));
    const { ObjectBucket: _, ...services } = stored;
    expect(Object.values(stored).map(parameters => parameters.security.deletionProtection)).toEqual(Array(8).fill(true));
    expect(Object.values(services).map((parameters: any) => parameters.backup.enabled)).toEqual(Array(7).fill(true));
    expect([stored.VSHNPostgreSQL.service, stored.VSHNRedis, stored.VSHNMariaDB].map(({ tls }) => tls.enabled)).toEqual([true, true, true]);
  });
});
