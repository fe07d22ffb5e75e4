import { Argument, Command } from 'commander';
import { createHealthRegistry } from '../../catalog';
import { GitOpsChoices, GitOpsSettings } from '../../health/gitops';
import { FieldOwner } from '../../manifest/controller-fields';
import { InputError } from '../../manifest/input-error';
import { toYaml } from '../../manifest/write';
import type { Config } from '../../tools/config';
import { ArgoCdOptions, choicesOf } from '../../tools/gitops-options';
import { suspendedOption } from '../health-report';
import { bootImageOption, takesConfig } from '../input';
import { printLines } from '../terminal';

interface Tool {
  readonly usage: readonly string[];
  patch(settings: GitOpsSettings, choices: GitOpsChoices): object;
}

/** Each prints a merge patch. It has no `kind`, so that `kubectl apply` cannot put it in place of the user's settings. */
const TOOLS: Record<string, Tool> = {
  'argocd': {
    usage: ['kubectl patch configmap argocd-cm --namespace argocd --type merge --patch-file FILE'],
    patch: (settings, choices) => ({ data: settings.argoCdConfig(choices) }),
  },
  'argocd-operator': {
    usage: [
      'oc patch argocd openshift-gitops --namespace openshift-gitops --type merge --patch-file FILE',
      'It replaces spec.resourceHealthChecks, so add any checks of your own to the list first.',
    ],
    patch: (settings, choices) => ({ spec: settings.argoCdOperatorSpec(choices) }),
  },
  'flux': {
    usage: ['Merge it into your Kustomization, which also needs spec.wait: true or spec.healthChecks.'],
    patch: (settings, choices) => ({ spec: { healthCheckExprs: settings.fluxHealthChecks(choices) } }),
  },
};

export function define(command: Command): void {
  takesConfig(command)
    .addArgument(new Argument('<tool>', 'whose format to print').choices(Object.keys(TOOLS)))
    .addOption(suspendedOption())
    .option('--no-ignore-differences', 'Argo CD: leave out the ignore-differences entries')
    .option('--no-ignore-replicas', "Argo CD: keep comparing a MachineSet's spec.replicas")
    .addOption(bootImageOption())
    .action(run);
}

function run(tool: string, { layout: config, ...flags }: ArgoCdOptions & { readonly layout?: Config }): void {
  if (tool === 'flux' && (!flags.ignoreDifferences || !flags.ignoreReplicas || flags.bootImageOwner)) {
    throw new InputError('--no-ignore-differences, --no-ignore-replicas and --boot-image-owner are for Argo CD; leave them out for flux');
  }
  const { usage, patch } = TOOLS[tool];
  const ignores = tool !== 'flux' && flags.ignoreDifferences;
  const bootImageOwner = ignores ? flags.bootImageOwner ?? config?.commonBootImageOwner() : undefined;
  const caveat = bootImageOwner === FieldOwner.CLUSTER
    ? ['An Application with GCP MachineSets must not set RespectIgnoreDifferences, or no edit to their disks arrives.']
    : [];
  const comments = [`A merge patch from "cdk8s-platform gitops ${tool}".`, ...usage, ...caveat].map(line => `# ${line}`);
  printLines([...comments, toYaml([patch(createHealthRegistry().gitOps, choicesOf({ ...flags, bootImageOwner }))]).slice(0, -1)]);
}
