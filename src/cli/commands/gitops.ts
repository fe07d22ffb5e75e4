import { Argument, Command } from 'commander';
import { createHealthRegistry } from '../../catalog';
import { ArgoCdOptions, GitOpsSettings } from '../../health/gitops';
import { InputError } from '../../manifest/input-error';
import { toYaml } from '../../manifest/write';
import { suspendedOption } from '../health-report';
import { printLines } from '../terminal';

interface Tool {
  readonly usage: readonly string[];
  patch(settings: GitOpsSettings, options: ArgoCdOptions): object;
}

/** Each prints a merge patch. It has no `kind`, so that `kubectl apply` cannot put it in place of the user's settings. */
const TOOLS: Record<string, Tool> = {
  'argocd': {
    usage: ['kubectl patch configmap argocd-cm --namespace argocd --type merge --patch-file FILE'],
    patch: (settings, options) => ({ data: settings.argoCdConfig(options) }),
  },
  'argocd-operator': {
    usage: [
      'oc patch argocd openshift-gitops --namespace openshift-gitops --type merge --patch-file FILE',
      'It replaces spec.resourceHealthChecks, so add any checks of your own to the list first.',
    ],
    patch: (settings, options) => ({ spec: settings.argoCdOperatorSpec(options) }),
  },
  'flux': {
    usage: ['Merge it into your Kustomization, which also needs spec.wait: true or spec.healthChecks.'],
    patch: (settings, options) => ({ spec: { healthCheckExprs: settings.fluxHealthChecks(options) } }),
  },
};

export function define(command: Command): void {
  command
    .addArgument(new Argument('<tool>', 'whose format to print').choices(Object.keys(TOOLS)))
    .addOption(suspendedOption())
    .option('--no-ignore-differences', 'Argo CD: leave out the ignore-differences entries')
    .option('--no-ignore-replicas', "Argo CD: keep comparing a MachineSet's spec.replicas")
    .action(run);
}

function run(tool: string, options: ArgoCdOptions): void {
  if (tool === 'flux' && !(options.ignoreDifferences && options.ignoreReplicas)) {
    throw new InputError('--no-ignore-differences and --no-ignore-replicas are for Argo CD; leave them out for flux');
  }
  const { usage, patch } = TOOLS[tool];
  const comments = [`A merge patch from "cdk8s-platform gitops ${tool}".`, ...usage].map(line => `# ${line}`);
  printLines([...comments, toYaml([patch(createHealthRegistry().gitOps, options)]).slice(0, -1)]);
}
