import { ACL, extension } from './manifests';
import { Health } from '../../src';
import { HEALTH_CHECKS } from '../../src/gardener/api/health';

const withConditions = (...conditions: object[]) => ({ ...extension([ACL]), status: { conditions: [{ type: 'Installed', status: 'True' }, ...conditions] } });
const failing = (type: string, reason: string, message = '') => ({ type, status: 'False', reason, message });

test.each([
  ['a chart that cannot be pulled', [failing('ControllerInstallationsHealthy', 'OCIChartCannotBePulled')]],
  ['a controller that crashes', [failing('ControllerInstallationsHealthy', 'ControllerNotHealthy', 'condition ResourcesHealthy of managed resource garden/a is False')]],
  ['a failure beside a rollout', [failing('ControllerInstallationsHealthy', 'ControllerNotRolledOut'), failing('AdmissionHealthy', 'DeploymentUnhealthy')]],
])('an Extension is degraded by %s', (_, conditions) => {
  expect(Health.of(withConditions(...conditions)).health).toBe('degraded');
});

test('a healthy Extension says so if it reports nothing about the seeds', () => {
  const required = ['RequiredVirtual', 'ControllerInstallationsHealthy'].map(type => ({ type, status: 'True' }));
  expect(Health.of(withConditions())).toMatchObject({ health: 'healthy', message: expect.stringContaining('check its ControllerInstallations') });
  expect(Health.of(withConditions(...required))).toMatchObject({ health: 'healthy', message: expect.not.stringContaining('check its') });
});

test('wait lets an Extension with a chart for the seeds settle, since their condition has no generation', () => {
  const { mayLag } = HEALTH_CHECKS.find(({ kinds }) => kinds[0].kind === 'Extension')!;
  expect([mayLag!(extension([ACL]) as any), mayLag!(extension([], {}, { extension: undefined }) as any)]).toEqual([true, false]);
});
