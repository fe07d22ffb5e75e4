import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Chart } from 'cdk8s';
import { App, Health, HealthStatus, Severity, Validation, machineapi } from 'cdk8s-platform';

void test('findings are data', () => {
  const app = new App();
  new machineapi.MachineAutoscaler(new Chart(app, 'cluster'), 'Workers', {
    machineSet: machineapi.MachineSet.fromMachineSetName('workers'),
    minReplicas: 6,
    maxReplicas: 3,
  });

  const { findings, summary } = Validation.checkApp(app);

  assert.equal(summary.errors, 1);
  assert.equal(findings[0].rule, 'machineapi/ma-range');
  assert.equal(findings[0].severity, Severity.ERROR);
  assert.equal(findings[0].path, 'spec.maxReplicas');
  assert.equal(findings[0].object.kind, 'MachineAutoscaler');
});

void test('health is data', () => {
  const { health, message } = Health.of({
    apiVersion: 'core.gardener.cloud/v1beta1',
    kind: 'ControllerInstallation',
    metadata: { name: 'acl' },
    status: { conditions: [{ type: 'Valid', status: 'False', reason: 'ChartInvalid' }] },
  });

  assert.equal(health, HealthStatus.DEGRADED);
  assert.match(message, /ChartInvalid/);
});
