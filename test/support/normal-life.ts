// Checks that the statuses of a normal life raise no alarm. Name a file that uses it `*.server.test.ts`.
//
//   describeNormalLives('bindings', [{
//     name: 'a binding',
//     manifest,
//     stages: [
//       { what: 'is new' },
//       { what: 'is bound', health: 'healthy', status: { observedGeneration: 1, conditions: stamped('Ready=True:Bound') } },
//       { what: 'is edited', edit: { spec: { type: 'mysql' } } },
//       ...
//
// Every stage must get its verdict from the reader, the Lua and the CEL. Then `wait` follows the life on a real API server, with
// no grace time, and sees one stage at each poll. It may stop only at a healthy stage, and is then started again.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ApiServer, describeWithApiServer, isInstallable } from './api-server';
import { findBinary } from './control-plane';
import { readCrds } from '../../projenrc/schemas/crd';
import { ArgoCd, Flux, Health } from '../../src';
import { createHealthRegistry } from '../../src/catalog';
import { Kubectl } from '../../src/cli/kubectl';
import { progressOn } from '../../src/cli/wait/progress';
import { Collection, targetOf } from '../../src/cli/wait/target';
import { Waiter } from '../../src/cli/wait/waiter';
import { mergePatch } from '../../src/manifest/json';
import { compileCel, compileLua } from '../health/evaluators';

export interface Stage {
  readonly what: string;
  /** A merge patch of the manifest. One that touches `spec` raises the generation, which starts at 1. */
  readonly edit?: any;
  /** The whole status. Without one, the previous stage's stays. */
  readonly status?: any;
  /** Progressing, unless stated. A life ends healthy. */
  readonly health?: 'healthy' | 'suspended' | 'unknown';
}

export interface Life {
  readonly name: string;
  /** No two lives of a suite have the same object. */
  readonly manifest: any;
  readonly stages: readonly Stage[];
}

/** Conditions that an API server takes, each written as `Type=Status`, `Type=Status:Reason` or `Type=Status:Reason:message`. */
export function stamped(...entries: string[]): any[] {
  return entries.map(entry => {
    const [, type, status, reason, message] = /^(\w+)=(\w+):?(\w*):?(.*)$/s.exec(entry)!;
    return { type, status, reason: reason || 'AsExpected', message, lastTransitionTime: '2026-03-09T08:15:00Z' };
  });
}

export function describeNormalLives(name: string, lives: readonly Life[]): void {
  test.each(lives)('$name is never degraded in the reader, the Lua or the CEL', expectVerdicts);

  describeWithApiServer(name, server => {
    // Gardener's core kinds have no CRD of their own, so the ones that are written from their schemas stand in.
    beforeAll(() => server.install(readCrds().filter(crd => lives.some(({ manifest }) =>
      !isInstallable(manifest) && manifest.kind === crd.spec.names.kind))));

    test.each(lives)('wait passes through the life of $name', async ({ manifest, stages }) => {
      const registry = createHealthRegistry();
      const kubectl = new Kubectl({ kubectl: isolatedKubectl(server), kubeconfig: server.kubeconfig });
      const reached: Stage[] = [];
      const cluster = {
        async list(collection: Collection, timeout: number) {
          if (collection.kind === manifest.kind) {
            const stage = stages[reached.length];
            reached.push(stage);
            if (stage.edit) expect(await server.request('PATCH', await server.pathOf(manifest), stage.edit)).toMatchObject({ ok: true });
            if (stage.status) await server.setStatus(manifest, stage.status);
          }
          return kubectl.list(collection, timeout);
        },
      };

      await server.create(manifest);
      const stops = [];
      while (reached.length < stages.length) {
        const targets = [targetOf(registry, { manifest, scope: '' }, undefined)];
        const options = { timeout: 120_000, settle: 0, grace: 0, interval: 0 };
        const { objects } = await new Waiter(registry, targets, cluster, progressOn({ write: () => true } as any), options).run();
        stops.push(`${reached.at(-1)!.what}: ${objects[0].health}`);
      }
      expect(stops).toEqual(stages.filter(({ health }) => health === 'healthy').map(({ what }) => `${what}: healthy`));
    }, 180_000);
  });
}

/** A kubectl that keeps its cache in the server's folder, and not in the developer's home. */
function isolatedKubectl({ env }: ApiServer): string {
  const script = join(env.HOME, 'kubectl.sh');
  writeFileSync(script, `#!/bin/sh\nHOME='${env.HOME}' exec '${findBinary('kubectl')}' "$@"\n`, { mode: 0o755 });
  return script;
}

function expectVerdicts({ manifest, stages }: Life): void {
  const lua = compileLua(ArgoCd.resourceHealthChecks().find(({ kind }) => kind === manifest.kind)!.check);
  const flux = Flux.healthCheckExprs().find(({ kind }) => kind === manifest.kind)!;
  const [current, failed] = [flux.current, flux.failed].map(compileCel);

  let object: any = mergePatch({ status: {} }, mergePatch(manifest, { metadata: { generation: 1 } }));
  for (const { what, edit = {}, status = object.status, health = 'progressing' } of stages) {
    const generation = object.metadata.generation + (edit.spec ? 1 : 0);
    object = { ...mergePatch(mergePatch(object, edit), { metadata: { generation } }), status };
    expect({ what, reader: Health.of(object).health, lua: lua(object).status.toLowerCase(), current: current(object), failed: failed(object) })
      .toEqual({ what, reader: health, lua: health, current: health === 'healthy', failed: false });
  }
}
