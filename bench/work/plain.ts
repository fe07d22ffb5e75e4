// node plain.js OUTDIR COUNT CHARTS: the objects of l2.ts as L1s under cdk8s.App, with no checks.
import { App, Chart } from 'cdk8s';
import { AMI, INFRASTRUCTURE_ID, variant } from './machine-set';
import { l1 } from 'cdk8s-platform';

const [outdir, count, chartCount] = process.argv.slice(2);
const app = new App({ outdir });
const charts = Array.from({ length: Number(chartCount) }, (_, index) => new Chart(app, `chart-${index}`));
const named = (suffix: string): object => ({ filters: [{ name: 'tag:Name', values: [`${INFRASTRUCTURE_ID}-${suffix}`] }] });

for (let index = 0; index < Number(count); index++) {
  const { name, zone, replicas } = variant(index);
  const cluster = { 'machine.openshift.io/cluster-api-cluster': INFRASTRUCTURE_ID };
  const matchLabels = { ...cluster, 'machine.openshift.io/cluster-api-machineset': name };
  new l1.machine.MachineSet(charts[index % charts.length], `Pool-${index}`, {
    metadata: { name, namespace: 'openshift-machine-api', labels: cluster },
    spec: {
      replicas,
      selector: { matchLabels },
      template: {
        metadata: {
          labels: { ...matchLabels, 'machine.openshift.io/cluster-api-machine-role': 'worker', 'machine.openshift.io/cluster-api-machine-type': 'worker' },
        },
        spec: {
          providerSpec: {
            value: {
              apiVersion: 'machine.openshift.io/v1beta1',
              kind: 'AWSMachineProviderConfig',
              ami: { id: AMI },
              instanceType: 'm6i.xlarge',
              placement: { region: 'eu-west-1', availabilityZone: zone },
              subnet: named(`subnet-private-${zone}`),
              securityGroups: [named('node'), named('lb')],
              iamInstanceProfile: { id: `${INFRASTRUCTURE_ID}-worker-profile` },
              tags: [{ name: `kubernetes.io/cluster/${INFRASTRUCTURE_ID}`, value: 'owned' }],
              blockDevices: [{ ebs: { volumeSize: 120, volumeType: 'gp3', encrypted: true } }],
              userDataSecret: { name: 'worker-user-data' },
              credentialsSecret: { name: 'aws-cloud-credentials' },
            },
          },
        },
      },
    },
  });
}
app.synth();
