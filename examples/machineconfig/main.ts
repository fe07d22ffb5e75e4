import { Chart, Size } from 'cdk8s';
import { App, Cluster, SecretRef, machineapi, machineconfig, openshift } from 'cdk8s-platform';

const app = new App({ edition: 2 });
const chart = new Chart(new Cluster(app, 'production', { openshift: '4.20', platform: 'aws' }), 'nodes');

// The workers, and every custom pool with them.
const workers = new machineconfig.MachineConfigPool(chart, 'Worker', { maxUnavailablePercent: 10 });
new machineconfig.MachineConfig(chart, 'Chrony', {
  pool: workers,
  files: [{ path: '/etc/chrony.conf', contents: 'pool ntp.example.org iburst\nmakestep 1.0 3\nrtcsync\n' }],
});
new machineconfig.ContainerRuntimeConfig(chart, 'DiskQuota', { pool: workers, overlaySize: Size.gibibytes(20) });

// GPU nodes, with a configuration of their own.
const gpu = new machineconfig.MachineConfigPool(chart, 'Gpu');
new machineconfig.MachineConfig(chart, 'GpuTuning', {
  pool: gpu,
  kernelArguments: ['iommu=pt'],
  files: [{ path: '/usr/local/bin/tune.sh', contents: '#!/bin/sh\necho never > /sys/kernel/mm/transparent_hugepage/enabled\n', mode: 0o755 }],
  units: [{
    name: 'tune.service',
    enabled: true,
    contents: '[Service]\nType=oneshot\nExecStart=/usr/local/bin/tune.sh\n\n[Install]\nWantedBy=multi-user.target\n',
  }],
});
new machineconfig.KubeletConfig(chart, 'GpuKubelet', {
  pool: gpu,
  cpuManagerPolicy: machineconfig.CpuManagerPolicy.STATIC,
  systemReserved: { cpu: '1', memory: Size.gibibytes(4) },
});
new machineapi.MachinePool(chart, 'GpuMachines', {
  configPool: gpu,
  infrastructureId: 'prod-x7k2p',
  zones: ['eu-west-1a'],
  provider: machineapi.Provider.aws({ ami: 'ami-0123456789abcdef0', instanceType: 'g6.4xlarge' }),
});

new openshift.ApiServer(chart, 'Api', {
  auditProfile: openshift.AuditProfile.WRITE_REQUEST_BODIES,
  encryption: openshift.EncryptionType.AES_GCM,
  servingCertificates: [{ secret: SecretRef.fromName('api-certificate'), names: ['api.prod.example.org'] }],
});

app.synth();
