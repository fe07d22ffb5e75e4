import { Command } from 'commander';
import { createRegistry } from '../../catalog';
import { formatFacts } from '../../validation/facts-file';
import { InputError } from '../../manifest/input-error';
import { discover } from '../discover/discovery';
import { surveyCluster, surveyExports } from '../discover/survey';
import { InputFlags, collect, readDocuments } from '../input';
import { Kubectl, KubectlFlags, takesKubectl } from '../kubectl';
import { exitWithProblem, printLines, printRemark } from '../terminal';

interface Flags extends InputFlags, KubectlFlags {
  readonly strict?: boolean;
}

export function define(command: Command): void {
  takesKubectl(command)
    .argument('[path...]', 'exports of one cluster: files, folders or - for standard input (default: the live cluster)')
    .option('--exclude <glob>', 'leave out the files and folders that match; may be repeated', collect)
    .option('--strict', 'exit with 1 if an object is missing or may not be read')
    .action(run);
}

async function run(paths: string[], flags: Flags): Promise<void> {
  const isLive = paths.length === 0;
  if (!isLive && (flags.kubeconfig ?? flags.context ?? flags.kubectl) !== undefined) {
    throw new InputError('--kubeconfig, --context and --kubectl are for the live cluster; leave out either them or the paths');
  }
  const survey = isLive
    ? await surveyCluster(new Kubectl(flags))
    : surveyExports(readDocuments(createRegistry(), paths, { ...flags, allowEmpty: 'list', everyKind: true }));
  const { facts, gaps, notes } = discover(survey);

  for (const { title, refusal } of gaps) printRemark('warning', refusal ?? `found no ${title} in the ${isLive ? 'cluster' : 'exports'}`);
  if (Object.values(facts).every(fact => fact === undefined)) {
    throw new InputError(isLive
      ? 'the cluster shows nothing of OpenShift or Gardener; check the context, and your permissions'
      : 'the exports hold no facts; export ClusterVersion, Infrastructure, MachineSets, Machines and ControlPlaneMachineSet, or Gardener\'s Seeds');
  }
  for (const note of notes) printRemark('note', note);
  printLines([formatFacts(facts, gaps.map(({ title, refusal }) => `${refusal ? 'Not allowed to read' : 'Not found'}: ${title}`)).trimEnd()]);
  if (flags.strict && gaps.length > 0) exitWithProblem();
}
