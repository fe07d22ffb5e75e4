import { Command } from 'commander';
import { createRegistry } from '../../catalog';
import { InputError } from '../../manifest/input-error';
import { formatFacts } from '../../validation/facts-file';
import { discover } from '../discover/discovery';
import { saveSchemas } from '../discover/schemas';
import { surveyCluster, surveyExports } from '../discover/survey';
import { InputFlags, collect, readDocuments } from '../input';
import { Kubectl, KubectlFlags, takesKubectl } from '../kubectl';
import { counted, exitWithProblem, printLines, printRemark } from '../terminal';

interface Flags extends InputFlags, KubectlFlags {
  readonly strict?: boolean;
  readonly saveSchemas?: string;
}

export function define(command: Command): void {
  takesKubectl(command)
    .argument('[path...]', 'exports of one cluster: files, folders or - for standard input (default: the live cluster)')
    .option('--exclude <glob>', 'leave out the files and folders that match; may be repeated', collect)
    .option('--save-schemas <dir>', 'also save the schemas of all kinds that the live cluster serves, for --schemas')
    .option('--strict', 'exit with 1 if an object is missing or may not be read')
    .action(run);
}

async function run(paths: string[], flags: Flags): Promise<void> {
  const isLive = paths.length === 0;
  if (!isLive && (flags.kubeconfig ?? flags.context ?? flags.kubectl) !== undefined) {
    throw new InputError('--kubeconfig, --context and --kubectl are for the live cluster; leave out either them or the paths');
  }
  if (flags.saveSchemas !== undefined) {
    if (!isLive) throw new InputError('--save-schemas reads the live cluster; leave out the paths');
    const { count, faults } = await saveSchemas(new Kubectl(flags), flags.saveSchemas);
    for (const fault of faults) printRemark('warning', fault);
    printRemark('note', `saved the schemas of ${counted(count, 'API version')} in ${flags.saveSchemas}`);
    if (flags.strict && faults.length > 0) exitWithProblem();
  }
  const survey = isLive
    ? await surveyCluster(new Kubectl(flags))
    : surveyExports(readDocuments(createRegistry(), paths, { ...flags, allowEmpty: 'list', everyKind: true }));
  const { facts, gaps, notes } = discover(survey);
  const isEmpty = Object.values(facts).every(fact => fact === undefined);
  // Every Kubernetes cluster has schemas.
  if (isEmpty && flags.saveSchemas !== undefined) return printRemark('note', 'the cluster shows nothing of OpenShift or Gardener, so there are no facts');

  for (const { title, refusal } of gaps) printRemark('warning', refusal ?? `found no ${title} in the ${isLive ? 'cluster' : 'exports'}`);
  if (isEmpty) {
    throw new InputError(isLive
      ? 'the cluster shows nothing of OpenShift or Gardener; check the context, and your permissions'
      : 'the exports hold no facts; export ClusterVersion, Infrastructure, MachineSets, Machines and ControlPlaneMachineSet, or Gardener\'s Seeds');
  }
  for (const note of notes) printRemark('note', note);
  printLines([formatFacts(facts, gaps.map(({ title, refusal }) => `${refusal ? 'Not allowed to read' : 'Not found'}: ${title}`)).trimEnd()]);
  if (flags.strict && gaps.length > 0) exitWithProblem();
}
