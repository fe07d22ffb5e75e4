// node l2.js OUTDIR COUNT CHARTS ours|cdk8s [chain]
import { App as Cdk8sApp, Chart, Size } from 'cdk8s';
import { AMI, INFRASTRUCTURE_ID, variant } from './machine-set';
import { App, machineapi } from 'cdk8s-platform';

const [outdir, count, chartCount, appName, shape] = process.argv.slice(2);
const app = appName === 'ours' ? new App({ outdir }) : new Cdk8sApp({ outdir });
const charts = Array.from({ length: Number(chartCount) }, (_, index) => new Chart(app, `chart-${index}`));
const sets: machineapi.MachineSet[] = [];

for (let index = 0; index < Number(count); index++) {
  const { zone, replicas } = variant(index);
  const set = new machineapi.MachineSet(charts[index % charts.length], `Pool-${index}`, {
    infrastructureId: INFRASTRUCTURE_ID,
    zone,
    replicas,
    provider: machineapi.Provider.aws({ ami: AMI, instanceType: 'm6i.xlarge', rootVolumeSize: Size.gibibytes(120) }),
  });
  if (shape === 'chain') set.addDependency(...sets.slice(-2));
  sets.push(set);
}
app.synth();
