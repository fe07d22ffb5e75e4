// node l2.js OUTDIR COUNT CHARTS: MachineSets under cdk8s.App.
import { App, Chart, Size } from 'cdk8s';
import { AMI, INFRASTRUCTURE_ID, variant } from './machine-set';
import { machineapi } from 'cdk8s-platform';

const [outdir, count, chartCount] = process.argv.slice(2);
const app = new App({ outdir });
const charts = Array.from({ length: Number(chartCount) }, (_, index) => new Chart(app, `chart-${index}`));

for (let index = 0; index < Number(count); index++) {
  const { zone, replicas } = variant(index);
  new machineapi.MachineSet(charts[index % charts.length], `Pool-${index}`, {
    infrastructureId: INFRASTRUCTURE_ID,
    zone,
    replicas,
    provider: machineapi.Provider.aws({ ami: AMI, instanceType: 'm6i.xlarge', rootVolumeSize: Size.gibibytes(120) }),
  });
}
app.synth();
